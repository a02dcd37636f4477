<!-- @component A step on the canvas, with the handle that arrows are drawn from. -->
<script lang="ts">
  import type { HTMLButtonAttributes } from "svelte/elements";
  import { pictureAddress } from "../stories/pictures";
  import { CARD, type Step } from "../stories/steps";

  interface Props {
    step: Step;
    heading: string;
    /** Its date and place, in words. */
    setting?: string;
    /** Its place on the main line. */
    number?: number;
    isReachable: boolean;
    isSelected: boolean;
    /** What its two buttons do. */
    body: HTMLButtonAttributes;
    handle: HTMLButtonAttributes;
  }
  let { step, heading, setting, number, isReachable, isSelected, body, handle }: Props = $props();
  const words = $derived(step.text || (step.passages[0]?.clarified ?? step.passages[0]?.text) || "No words yet");
</script>

<div
  class={["step", { selected: isSelected }]}
  data-step={step.id}
  style:left="{step.position.x}px"
  style:top="{step.position.y}px"
>
  <button
    class="body"
    data-repeats
    style:width="{CARD.width}px"
    style:height="{CARD.height}px"
    aria-current={isSelected ? "step" : undefined}
    {...body}
  >
    <span class="head">
      {#if number}<span class="number">{number}</span>{/if}
      <strong class="grow clipped">{heading}</strong>
      {#if step.picture}<img src={pictureAddress(step.picture)} alt="" draggable="false" loading="lazy" />{/if}
    </span>
    <span class="words two-lines">{words.slice(0, 140)}</span>
    <span class={["foot clipped", { lost: !isReachable }]}>
      {isReachable ? setting : "Left out: no way leads here"}
    </span>
  </button>
  <button class="handle" tabindex="-1" aria-label="Connect to another step" title="Drag to another step" {...handle}
  ></button>
</div>

<style>
  .step,
  .handle {
    position: absolute;
  }
  .body {
    display: grid;
    grid-template: 22px 32px 18px / minmax(0, 1fr);
    align-items: start;
    gap: 2px;
    max-width: none;
    padding: 7px 10px;
    border-radius: var(--radius);
    box-shadow: 0 1px 3px rgb(0 0 0 / 0.1);
    font-weight: 400;
    text-align: left;
  }
  .selected .body {
    border-color: var(--accent);
    box-shadow: 0 0 0 2px var(--accent);
    outline-offset: 4px;
    /* A finger scrolls over the other steps, and moves this one. */
    touch-action: none;
  }
  .handle {
    bottom: -12px;
    left: calc(50% - 12px);
    width: 24px;
    height: 24px;
    padding: 6px;
    border: 0;
    border-radius: 50%;
    background: var(--accent) content-box !important;
    cursor: crosshair;
    touch-action: none;
  }
  .step:not(.selected, :hover) .handle {
    visibility: hidden;
  }
  .head {
    display: flex;
    align-items: center;
    gap: 0.4rem;
    font: 0.95rem/22px var(--serif);
  }
  .number {
    min-width: 19px;
    padding: 0 3px;
    border-radius: 1rem;
    background: var(--accent);
    color: var(--on-accent);
    font: 700 11px/19px var(--sans);
    text-align: center;
  }
  img {
    width: 30px;
    height: 22px;
    border-radius: 3px;
    object-fit: cover;
  }
  .words {
    color: var(--muted);
    font-size: 12px;
    line-height: 16px;
  }
  .foot {
    color: var(--thread-0);
    font-size: 11.5px;
    line-height: 18px;
  }
  .lost {
    color: var(--danger);
  }
</style>
