<!-- @component The steps and their branches, to arrange by pointer or by keyboard. -->
<script lang="ts">
  import { tick } from "svelte";
  import type { Types } from "../api/client";
  import { ARROWS, isShortcut } from "../components/keys";
  import { address } from "../state/router.svelte";
  import { addStep, CARD, connect, leaderOf, removeStep, tidy, type Step } from "../stories/steps";
  import CutOff from "./CutOff.svelte";
  import type { Draft } from "./draft.svelte";
  import { Dragging } from "./dragging.svelte";
  import Edges from "./Edges.svelte";
  import StepCard from "./StepCard.svelte";

  type Position = Types["Position"];
  let { draft, step, select }: { draft: Draft; step?: Step; select: (id?: string) => void } = $props();

  const MARGIN = 40;
  let scroller: HTMLElement;
  let plane: HTMLElement;
  let zoom = $state(1);
  /** The step that a new branch is to start from. */
  let source = $state<string>();
  const dragging = new Dragging();

  const steps = $derived(
    draft.story.steps.map((own) => (own.id === dragging.step?.id ? { ...own, position: dragging.step.position } : own)),
  );
  const shown = $derived(new Map(draft.shown?.steps.map((own, at) => [own.id, { own, number: at + 1 }])));
  const cutOff = $derived(new Set(draft.cutOff.map(({ id }) => id)));
  const bounds = $derived.by(() => {
    const [xs, ys] = (["x", "y"] as const).map((axis) => draft.story.steps.map(({ position }) => position[axis]));
    const [left, top] = [Math.min(0, ...xs) - MARGIN, Math.min(0, ...ys) - MARGIN];
    const [right, bottom] = [Math.max(0, ...xs) + CARD.width + MARGIN, Math.max(0, ...ys) + CARD.height + MARGIN];
    return { left, top, width: right - left, height: bottom - top };
  });

  const cardOf = (id?: string): HTMLElement | null =>
    plane.querySelector(`[data-step="${CSS.escape(id ?? "")}"] button`);
  const selected = $derived(step?.id);
  $effect(() => cardOf(selected)?.scrollIntoView({ block: "nearest", inline: "nearest" }));

  async function focus(id?: string): Promise<void> {
    select(id);
    await tick();
    (cardOf(step?.id) ?? scroller).focus();
  }

  const add = (from?: string, kind?: "deeper"): string => draft.edit((story) => addStep(story, from, kind));
  const zoomTo = (value: number): void => void (zoom = Math.min(1.5, Math.max(0.25, value)));

  function join(from: string, to?: string): void {
    if (to && to !== from) draft.edit((story) => connect(story, from, to));
    source = undefined;
  }

  function choose(id: string): void {
    if (dragging.hasMoved) return;
    if (source) join(source, id);
    else if (id === step?.id) address.set({ pane: "step" });
    else select(id);
  }

  function onkeydown(event: KeyboardEvent, { id }: Step): void {
    if (isShortcut(event)) return;
    const way = ARROWS[event.key];
    const key = event.key.toLowerCase();
    if (way) {
      const move = ({ position: { x, y } }: Step): Position => ({ x: x + 16 * way[0], y: y + 16 * way[1] });
      draft.editStep(id, (own) => (own.position = move(own)), "position");
      void tick().then(() => cardOf(id)?.scrollIntoView({ block: "nearest", inline: "nearest" }));
    } else if (event.repeat) return;
    else if (key === "n" || key === "b") void focus(add(id, key === "b" ? "deeper" : undefined));
    else if (key === "c") source = id;
    else if (key === "delete" || key === "backspace") {
      const before = leaderOf(draft.story.steps, id);
      draft.edit((story) => removeStep(story, id));
      void focus(before?.id);
    } else return;
    event.preventDefault();
  }

  function onwheel(event: WheelEvent): void {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomTo(zoom * 2 ** (-event.deltaY / 400));
  }
</script>

<svelte:window onkeydown={({ key }) => key === "Escape" && (source = undefined)} />

<section aria-label="Canvas">
  <div class="row tools">
    <button onclick={() => select(add(step?.id))}>+ Next step</button>
    <button disabled={!step} onclick={() => select(add(step?.id, "deeper"))}>+ Branch</button>
    <button class="quiet" disabled={!step} onclick={() => draft.edit(tidy)}>Tidy</button>
    <span class="grow"></span>
    <button class="quiet" data-repeats aria-label="Smaller" onclick={() => zoomTo(zoom / 1.25)}>−</button>
    <button class="quiet" data-repeats aria-label="Larger" onclick={() => zoomTo(zoom * 1.25)}>+</button>
    <button
      class="quiet"
      onclick={() => zoomTo(Math.min(1, scroller.clientWidth / bounds.width, scroller.clientHeight / bounds.height))}
    >
      Fit
    </button>
  </div>
  <div
    class="scroller"
    role="presentation"
    tabindex="-1"
    bind:this={scroller}
    onpointerdown={(down) => dragging.scroll(down, scroller)}
    {onwheel}
  >
    {#if !step}
      <div class="empty">
        <h2>Every story starts with a step</h2>
        <p class="muted">Find a passage under Sources, or add a step and write your own words.</p>
      </div>
    {/if}
    <div class="sheet" style:width="{bounds.width * zoom}px" style:height="{bounds.height * zoom}px">
      <div class="plane" bind:this={plane} style:transform="scale({zoom}) translate({-bounds.left}px, {-bounds.top}px)">
        <Edges {steps} {selected} loose={dragging.arrow} />
        {#each steps as own (own.id)}
          {const words = $derived(shown.get(own.id))}
          <StepCard
            step={own}
            heading={own.title.trim() || (words?.own.heading ?? "New step")}
            setting={words?.own.setting}
            number={words && words.number <= (draft.shown?.main ?? 0) ? words.number : undefined}
            isReachable={!cutOff.has(own.id)}
            isSelected={own.id === selected}
            body={{
              "aria-describedby": "canvas-keys",
              onclick: () => choose(own.id),
              onkeydown: (event) => onkeydown(event, own),
              onpointerdown: (down) =>
                dragging.moveStep(down, own, zoom, (to) => draft.editStep(own.id, (it) => (it.position = to))),
            }}
            handle={{
              onclick: () => dragging.hasMoved || (source = own.id),
              onpointerdown: (down) => dragging.drawArrow(down, own, zoom, (to) => join(own.id, to)),
            }}
          />
        {/each}
      </div>
    </div>
  </div>
  <div class="muted small foot">
    <div class="left-out"><CutOff {draft} onchoose={select} /></div>
    <span role="status">
      {#if source}
        <strong>Choose the step that it leads to.</strong>
        <button class="quiet" onclick={() => (source = undefined)}>Cancel</button>
      {:else if step}{draft.shown?.summary}{/if}
    </span>
    <span id="canvas-keys">
      <kbd>Arrows</kbd> move · <kbd>N</kbd> next · <kbd>B</kbd> branch · <kbd>C</kbd> connect · <kbd>Del</kbd> remove
    </span>
  </div>
</section>

<style>
  section {
    display: grid;
    grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
  }
  .tools,
  .foot {
    gap: 0.25rem;
    padding: 0.4rem 0.6rem;
    font-size: 0.85rem;
  }
  .tools button {
    padding: 0.3rem 0.55rem;
  }
  .foot {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    font-size: 0.75rem;
  }
  .left-out {
    width: 100%;
    color: var(--ink);
  }
  kbd {
    font: inherit;
    font-weight: 600;
  }
  @media (hover: none) {
    #canvas-keys {
      display: none;
    }
  }
  .scroller {
    overflow: auto;
    border-block: 1px solid var(--line);
    outline: none;
    background: radial-gradient(var(--line) 1px, transparent 1.4px) 0 0 / 16px 16px local;
    cursor: grab;
    scroll-padding: 2rem;
    user-select: none;
  }
  .empty {
    padding-inline: 1.5rem;
  }
  .sheet {
    position: relative;
  }
  .plane {
    position: absolute;
    transform-origin: 0 0;
  }
</style>
