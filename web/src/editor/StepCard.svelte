<!-- @component What a step shows of itself on the canvas. -->
<script lang="ts">
  import type { Types } from "../api/client";
  import { pictureAddress } from "../stories/pictures";
  import type { Step } from "../stories/steps";

  interface Props {
    step: Step;
    heading: string;
    shown?: Types["ShownStep"];
    /** Its place on the main line. */
    number?: number;
    isReachable: boolean;
  }
  let { step, heading, shown, number, isReachable }: Props = $props();
  const words = $derived(step.text || (step.passages[0]?.clarified ?? step.passages[0]?.text) || "No words yet");
</script>

<span class="head">
  {#if number}<span class="number">{number}</span>{/if}
  <strong class="grow clipped">{heading}</strong>
  {#if step.picture}<img src={pictureAddress(step.picture)} alt="" draggable="false" loading="lazy" />{/if}
</span>
<span class="words two-lines">{words.slice(0, 140)}</span>
<span class={["foot clipped", { lost: !isReachable }]}>{isReachable ? shown?.setting : "Nothing leads here"}</span>

<style>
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
