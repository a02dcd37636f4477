<!-- @component A map that works offline. Its height is `--map-height`. With `onpin`, a click or Enter drops a pin. -->
<script lang="ts" module>
  /** Street tiles tell another site where the user looks, so they are off until asked for, on each visit. */
  let hasStreets = $state(false);
</script>

<script lang="ts">
  import { untrack } from "svelte";
  import { fit, Frame, WORLD, type Marker, type Point } from "./geometry";
  import Ground from "./Ground.svelte";

  interface Props {
    markers: Marker[];
    /** The points of a line. */
    route?: Point[];
    /** Where the user is. */
    position?: Point;
    /** What to look at while there are no markers. */
    around?: Point[];
    onpin?: (point: Point) => void;
  }
  let { markers, route = [], position, around = [], onpin }: Props = $props();

  const [KEY_PIXELS, CLICK_PIXELS] = [60, 5];
  const size = $state({ width: 0, height: 0 });
  let camera = $state.raw(WORLD);
  let surface: HTMLElement;
  const hasSize = $derived(size.width > 0);
  const frame = $derived(new Frame(camera, size));
  const subject = $derived(markers.length > 0 ? markers : around);
  const spotOf = ({ latitude, longitude }: Point): string => `${latitude} ${longitude}`;
  const spots = $derived(subject.map(spotOf).join());
  const current = $derived(markers.find((marker) => marker.isCurrent));
  /** One marker for each spot: the current one, or else the first. */
  const distinct = $derived(
    Object.values(Object.groupBy(markers, spotOf)).map((same = []) => same.find((it) => it.isCurrent) ?? same[0]),
  );
  let pinned = "";
  let isLarge = $state(false);

  const showAll = (): void => void (camera = fit(position ? [...subject, position] : subject, size));
  function reveal(point?: Point): void {
    if (point && !frame.shows(point, 16)) camera = { latitude: point.latitude, longitude: point.longitude, zoom: camera.zoom };
  }

  const hasPosition = $derived(position !== undefined);
  $effect(() => {
    void hasPosition;
    if (hasSize && (spots !== pinned || !spots)) untrack(showAll);
  });
  $effect(() => {
    const point = position ?? current;
    if (hasSize) untrack(() => reveal(point));
  });

  function pin(x: number, y: number): void {
    const { latitude, longitude } = frame.point(x, y);
    const point = { latitude: Number(latitude.toFixed(5)), longitude: Number(longitude.toFixed(5)) };
    pinned = spotOf(point);
    onpin?.(point);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    const levels = { "+": 1, "=": 1, "-": -1 }[event.key];
    const pixels = event.shiftKey ? KEY_PIXELS / 10 : KEY_PIXELS;
    if (way) camera = frame.panned(way[0] * pixels, way[1] * pixels);
    else if (levels) camera = frame.zoomed(levels);
    else if (event.key === "Enter" && onpin && event.target === surface) pin(size.width / 2, size.height / 2);
    else return;
    event.preventDefault();
  }

  /** The keyboard must not go on to what a large map hides. */
  function shrink({ currentTarget, relatedTarget }: FocusEvent & { currentTarget: Element }): void {
    if (relatedTarget instanceof Node && !currentTarget.contains(relatedTarget)) isLarge = false;
  }

  function escape(event: KeyboardEvent): void {
    if (!isLarge || event.key !== "Escape") return;
    event.preventDefault();
    isLarge = false;
  }

  const fingers: Record<number, [number, number]> = {};
  let travelled = 0;
  function within(event: MouseEvent): [number, number] {
    const { left, top } = surface.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  function onpointerdown(event: PointerEvent): void {
    if (event.target !== surface || event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    travelled = Object.keys(fingers).length * CLICK_PIXELS;
    fingers[event.pointerId] = within(event);
  }

  function onpointermove(event: PointerEvent): void {
    const before = fingers[event.pointerId];
    if (!before) return;
    const other = Object.values(fingers).find((finger) => finger !== before);
    const now = (fingers[event.pointerId] = within(event));
    const apart = (a: number[], b: number[]): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
    travelled += apart(now, before);
    if (other) camera = frame.zoomed(Math.log2((apart(now, other) || 1) / (apart(before, other) || 1)), ...other);
    else camera = frame.panned(before[0] - now[0], before[1] - now[1]);
  }

  function release(event: PointerEvent): void {
    if (event.type === "pointerup" && fingers[event.pointerId] && travelled < CLICK_PIXELS) pin(...within(event));
    delete fingers[event.pointerId];
  }

  /** The wheel scrolls the page past a map that the user has not chosen. */
  function onwheel(event: WheelEvent): void {
    if (!event.ctrlKey && !surface.contains(document.activeElement)) return;
    event.preventDefault();
    camera = frame.zoomed(-event.deltaY / (event.ctrlKey ? 60 : 240), ...within(event));
  }
</script>

<svelte:window onkeydown={escape} />

<div
  class={["map", { large: isLarge }]}
  onfocusout={shrink}
  bind:clientWidth={size.width}
  bind:clientHeight={size.height}
>
  {#if hasSize}<Ground {frame} markers={distinct} {route} {hasStreets} />{/if}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
  <div
    class={["surface", { pinning: onpin }]}
    role="application"
    aria-label="Map. Arrow keys move it, and plus and minus zoom.{onpin ? ' Enter drops a pin in the middle.' : ''}"
    tabindex="0"
    bind:this={surface}
    {onkeydown}
    {onpointerdown}
    {onpointermove}
    onpointerup={release}
    onpointercancel={release}
    ondblclick={(event) => onpin || (camera = frame.zoomed(1, ...within(event)))}
    {onwheel}
  >
    {#each distinct as marker, at (at)}
      {const [x, y] = $derived(frame.pixel(marker))}
      <svelte:element
        this={marker.href ? "a" : "span"}
        class={["marker", { current: marker.isCurrent, small: !marker.number }]}
        style:translate="{x}px {y}px"
        href={marker.href}
        role={marker.href ? "link" : "img"}
        title={marker.label}
        aria-label={[marker.number, marker.label || "Pin"].filter(Boolean).join(": ")}
        aria-current={marker.isCurrent ? "location" : undefined}
        onfocus={() => reveal(marker)}
      >
        {marker.number}
      </svelte:element>
    {/each}
    {#if position}
      {const [x, y] = $derived(frame.pixel(position))}
      <span class="marker small you" style:translate="{x}px {y}px" role="img" aria-label="You are here"></span>
    {/if}
  </div>
  <div class="row switches">
    <button
      type="button"
      aria-pressed={hasStreets}
      onclick={() => (hasStreets = !hasStreets)}
      title="Loads street maps from openstreetmap.org"
    >
      Streets
    </button>
    {#if onpin}<button type="button" onclick={() => (isLarge = !isLarge)}>{isLarge ? "Done" : "Enlarge"}</button>{/if}
  </div>
  <div class="zoom">
    <button type="button" aria-label="Zoom in" onclick={() => (camera = frame.zoomed(1))}>+</button>
    <button type="button" aria-label="Zoom out" onclick={() => (camera = frame.zoomed(-1))}>−</button>
    <button type="button" aria-label="Show all places" title="Show all places" onclick={showAll}>
      <svg viewBox="0 0 14 14" width="14" height="14" aria-hidden="true">
        <path d="M1 5V1h4M9 1h4v4M13 9v4H9M5 13H1V9" fill="none" stroke="currentColor" stroke-width="1.6" />
      </svg>
    </button>
  </div>
  <span class="scale" style:--length="{frame.scale.pixels}px">{frame.scale.words}</span>
  <span class="credit">
    {#if hasStreets}
      © <a href="https://www.openstreetmap.org/copyright" target="_blank" rel="noreferrer">OpenStreetMap</a> contributors
    {:else}Natural Earth · GeoNames{/if}
  </span>
</div>

<style>
  .map {
    position: relative;
    height: var(--map-height, 20rem);
    overflow: clip;
    border: 1px solid var(--line);
    border-radius: var(--map-radius, var(--radius));
    isolation: isolate;
    user-select: none;
  }
  .large {
    position: fixed;
    inset: min(4vw, 4vh);
    z-index: 18;
    height: auto;
    box-shadow: 0 0 0 100vmax rgb(0 0 0 / 0.45);
  }
  .map > :not(:global(svg)),
  .marker {
    position: absolute;
  }
  .surface {
    inset: 0;
    border-radius: inherit;
    outline-offset: -2px;
    cursor: grab;
    touch-action: none;
    isolation: isolate;
  }
  .pinning {
    cursor: crosshair;
  }
  .pinning:focus-visible::after {
    position: absolute;
    inset: 0;
    display: grid;
    place-content: center;
    font: 200 2rem/1 var(--sans);
    content: "+";
  }
  .marker {
    --side: 24px;
    display: grid;
    place-content: center;
    width: var(--side);
    height: var(--side);
    margin: calc(var(--side) / -2);
    border: 2px solid var(--accent);
    border-radius: 50%;
    background: var(--surface);
    color: var(--accent);
    font: 700 11px var(--sans);
    text-decoration: none;
  }
  span.marker {
    pointer-events: none;
  }
  .marker.small {
    --side: 16px;
  }
  .current,
  .marker.small {
    border-color: var(--surface);
    background: var(--accent);
    color: var(--on-accent);
  }
  .current {
    z-index: 1;
    box-shadow: 0 0 0 5px color-mix(in srgb, var(--accent) 35%, transparent);
  }
  .marker.you {
    z-index: 2;
    background: var(--thread-0);
    box-shadow: 0 0 0 7px color-mix(in srgb, var(--thread-0) 30%, transparent);
  }
  .switches {
    top: 0.5rem;
    left: 0.5rem;
    gap: 0.2rem;
  }
  .switches button {
    padding: 0.25rem 0.6rem;
    font-size: 0.8rem;
  }
  .zoom {
    top: 0.5rem;
    right: 0.5rem;
    display: grid;
    gap: 0.2rem;
  }
  .zoom button {
    width: 2rem;
    height: 2rem;
    padding: 0;
    font-size: 1.1rem;
  }
  .scale,
  .credit {
    bottom: 0;
    padding: 0 0.3rem;
    background: var(--surface);
    color: var(--muted);
    font-size: 0.68rem;
    white-space: nowrap;
  }
  .scale {
    left: 0;
    display: flex;
    align-items: center;
    gap: 0.3rem;
    border-top-right-radius: 0.3rem;
  }
  .scale::before {
    width: var(--length);
    height: 6px;
    border: solid;
    border-width: 0 1px 1.5px;
    content: "";
  }
  .credit {
    right: 0;
    border-top-left-radius: 0.3rem;
  }
</style>
