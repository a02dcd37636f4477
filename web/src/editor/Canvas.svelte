<!-- @component The steps and their branches, to arrange by pointer or by keyboard. -->
<script lang="ts">
  import { tick } from "svelte";
  import type { Types } from "../api/client";
  import { address } from "../state/router.svelte";
  import type { Draft } from "./draft.svelte";
  import Edges from "./Edges.svelte";
  import StepCard from "./StepCard.svelte";
  import { addStep, CARD, connect, reachable, removeStep, tidy, type Step } from "../stories/steps";

  type Position = Types["Position"];
  let { draft, step, select }: { draft: Draft; step?: Step; select: (id?: string) => void } = $props();

  const [MARGIN, GRID, CLICK_PIXELS] = [40, 4, 5];
  let scroller: HTMLElement;
  let plane: HTMLElement;
  let zoom = $state(1);
  /** The step that a new branch is to start from. */
  let source = $state<string>();
  let dragged = $state.raw<{ id: string; position: Position }>();
  let loose = $state.raw<[Position, Position]>();
  let wasDragged = false;

  const steps = $derived(
    draft.story.steps.map((own) => (own.id === dragged?.id ? { ...own, position: dragged.position } : own)),
  );
  const shown = $derived(new Map(draft.shown.steps.map((own, at) => [own.id, { own, number: at + 1 }])));
  const reached = $derived(reachable(draft.story));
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
    if (wasDragged) wasDragged = false;
    else if (source) join(source, id);
    else if (id === step?.id) address.set({ pane: "step" });
    else select(id);
  }

  function onkeydown(event: KeyboardEvent, { id }: Step): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    const key = event.key.toLowerCase();
    if (way) {
      const move = ({ position: { x, y } }: Step): Position => ({ x: x + 16 * way[0], y: y + 16 * way[1] });
      draft.editStep(id, (own) => (own.position = move(own)), "position");
      void tick().then(() => cardOf(id)?.scrollIntoView({ block: "nearest", inline: "nearest" }));
    } else if (key === "n" || key === "b") void focus(add(id, key === "b" ? "deeper" : undefined));
    else if (key === "c") source = id;
    else if (key === "delete" || key === "backspace") {
      const before = draft.story.steps.find((own) => own.branches.some(({ to }) => to === id));
      draft.edit((story) => removeStep(story, id));
      void focus(before?.id);
    } else return;
    event.preventDefault();
  }

  /** Follows a pointer until it is lifted, with how far it has come. A click is no drag. */
  function drag(down: PointerEvent, move: (x: number, y: number) => void, drop?: (up: PointerEvent) => void): void {
    if (down.button !== 0) return;
    const stop = new AbortController();
    const on = (type: `pointer${"move" | "up" | "cancel"}`, listener: (event: PointerEvent) => void): void =>
      addEventListener(type, listener, { signal: stop.signal });
    const end = (event: PointerEvent): void => {
      if (wasDragged && event.type === "pointerup") drop?.(event);
      dragged = loose = undefined;
      stop.abort();
      setTimeout(() => (wasDragged = false));
    };
    on("pointermove", ({ clientX, clientY }) => {
      const [x, y] = [clientX - down.clientX, clientY - down.clientY];
      wasDragged ||= Math.hypot(x, y) > CLICK_PIXELS;
      if (wasDragged) move(x, y);
    });
    on("pointerup", end);
    on("pointercancel", end);
  }

  function dragCard(down: PointerEvent, { id, position }: Step): void {
    const snap = (from: number, by: number): number => GRID * Math.round((from + by / zoom) / GRID);
    drag(
      down,
      (x, y) => (dragged = { id, position: { x: snap(position.x, x), y: snap(position.y, y) } }),
      () => draft.editStep(id, (own) => (own.position = dragged?.position ?? position)),
    );
  }

  function dragArrow(down: PointerEvent, { id, position }: Step): void {
    const from = { x: position.x + CARD.width / 2, y: position.y + CARD.height };
    drag(
      down,
      (x, y) => (loose = [from, { x: from.x + x / zoom, y: from.y + y / zoom }]),
      (up) =>
        join(id, document.elementFromPoint(up.clientX, up.clientY)?.closest<HTMLElement>("[data-step]")?.dataset.step),
    );
  }

  function dragGround(down: PointerEvent): void {
    const { scrollLeft, scrollTop } = scroller;
    const isGround = down.pointerType === "mouse" && !(down.target as Element).closest("button");
    if (isGround) drag(down, (x, y) => scroller.scrollTo(scrollLeft - x, scrollTop - y));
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
    <button class="quiet" aria-label="Smaller" onclick={() => zoomTo(zoom / 1.25)}>−</button>
    <button class="quiet" aria-label="Larger" onclick={() => zoomTo(zoom * 1.25)}>+</button>
    <button
      class="quiet"
      onclick={() => zoomTo(Math.min(1, scroller.clientWidth / bounds.width, scroller.clientHeight / bounds.height))}
    >
      Fit
    </button>
  </div>
  <div class="scroller" role="presentation" tabindex="-1" bind:this={scroller} onpointerdown={dragGround} {onwheel}>
    {#if !step}
      <div class="empty">
        <h2>Every story starts with a step</h2>
        <p class="muted">Find a passage under Sources, or add a step and write your own words.</p>
      </div>
    {/if}
    <div class="sheet" style:width="{bounds.width * zoom}px" style:height="{bounds.height * zoom}px">
      <div class="plane" bind:this={plane} style:transform="scale({zoom}) translate({-bounds.left}px, {-bounds.top}px)">
        <Edges {steps} {selected} {loose} />
        {#each steps as own (own.id)}
          {const words = $derived(shown.get(own.id))}
          <div
            class={["step", { selected: own.id === selected }]}
            data-step={own.id}
            style:left="{own.position.x}px"
            style:top="{own.position.y}px"
          >
            <button
              class="body"
              style:width="{CARD.width}px"
              style:height="{CARD.height}px"
              aria-current={own.id === selected ? "step" : undefined}
              aria-describedby="canvas-keys"
              onclick={() => choose(own.id)}
              onkeydown={(event) => onkeydown(event, own)}
              onpointerdown={(event) => dragCard(event, own)}
            >
              <StepCard
                step={own}
                heading={own.title.trim() || (words?.own.heading ?? "New step")}
                shown={words?.own}
                number={words && words.number <= draft.shown.main ? words.number : undefined}
                isReachable={reached.has(own.id)}
              />
            </button>
            <button
              class="handle"
              tabindex="-1"
              aria-label="Connect to another step"
              title="Drag to another step"
              onclick={() => wasDragged || (source = own.id)}
              onpointerdown={(event) => dragArrow(event, own)}
            ></button>
          </div>
        {/each}
      </div>
    </div>
  </div>
  <div class="muted small foot">
    <span role="status">
      {#if source}
        <strong>Choose the step that it leads to.</strong>
        <button class="quiet" onclick={() => (source = undefined)}>Cancel</button>
      {:else if step}{draft.shown.summary}{/if}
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
  .plane,
  .step,
  .handle {
    position: absolute;
    transform-origin: 0 0;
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
</style>
