<!-- @component A map that works offline. Its height is `--map-height`. With `onpin`, a click or Enter drops a pin. -->
<script lang="ts" module>
  /** Street tiles tell another site where the user looks, so they are off until asked for, on each visit. */
  let hasStreets = $state(false);
</script>

<script lang="ts">
  import { untrack } from "svelte";
  import { Frame, type Marker, type Point } from "./geometry";
  import Ground from "./Ground.svelte";
  import Markers from "./Markers.svelte";
  import { Viewer } from "./viewer.svelte";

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

  const size = $state({ width: 0, height: 0 });
  const viewer = new Viewer();
  const surface = viewer.attach(untrack(() => onpin) && pin);
  const hasSize = $derived(size.width > 0);
  const frame = $derived(new Frame(viewer.camera, size));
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

  const showAll = (): void => viewer.fit(position ? [...subject, position] : subject);
  function reveal(point?: Point): void {
    if (point && !frame.shows(point, 16)) viewer.lookAt(point);
  }

  $effect(() => {
    if (size.width > 0 && size.height > 0) untrack(() => viewer.resize());
  });
  $effect(() => viewer.showStreets(hasStreets));
  const hasPosition = $derived(position !== undefined);
  $effect(() => {
    void hasPosition;
    if (hasSize && (spots !== pinned || !spots)) untrack(showAll);
  });
  $effect(() => {
    const point = position ?? current;
    if (hasSize) untrack(() => reveal(point));
  });

  function pin({ latitude, longitude }: Point): void {
    const point = { latitude: Number(latitude.toFixed(5)), longitude: Number(longitude.toFixed(5)) };
    pinned = spotOf(point);
    onpin?.(point);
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
</script>

<svelte:window onkeydown={escape} />

<div
  class={["map", { large: isLarge }]}
  onfocusout={shrink}
  bind:clientWidth={size.width}
  bind:clientHeight={size.height}
>
  {#if hasSize}<Ground {frame} markers={distinct} {route} {hasStreets} />{/if}
  <div
    class="surface"
    data-pinning={onpin && ""}
    role="application"
    aria-label="Map. Arrow keys move it, and plus and minus zoom.{onpin ? ' Enter drops a pin in the middle.' : ''}"
    {@attach surface}
  ></div>
  <div class="markers"><Markers {frame} markers={distinct} {position} {reveal} /></div>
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
    <button type="button" data-repeats aria-label="Zoom in" onclick={() => viewer.zoom(1)}>+</button>
    <button type="button" data-repeats aria-label="Zoom out" onclick={() => viewer.zoom(-1)}>−</button>
    <button type="button" aria-label="Show all places" title="Show all places" onclick={showAll}>
      <svg viewBox="0 0 14 14" width="14" height="14" aria-hidden="true">
        <path d="M1 5V1h4M9 1h4v4M13 9v4H9M5 13H1V9" fill="none" stroke="currentColor" stroke-width="1.6" />
      </svg>
    </button>
  </div>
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
  div.surface {
    position: absolute;
    inset: 0;
    z-index: -1;
    border-radius: inherit;
    background: none;
    font: inherit;
    outline-offset: -2px;
  }
  div[data-pinning] {
    cursor: crosshair;
  }
  [data-pinning]:focus-visible::after {
    position: absolute;
    inset: 0;
    z-index: 500;
    display: grid;
    place-content: center;
    font: 200 2rem/1 var(--sans);
    content: "+";
  }
  .surface :global(.leaflet-control-scale) {
    margin: 0.25rem;
  }
  .surface :global(.leaflet-control-scale-line) {
    border-color: var(--muted);
    background: var(--surface);
    color: var(--muted);
    font-size: 0.68rem;
    text-shadow: none;
  }
  .markers {
    top: 0;
    isolation: isolate;
  }
  .markers,
  .switches,
  .zoom,
  .credit {
    position: absolute;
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
  .credit {
    right: 0;
    border-top-left-radius: 0.3rem;
    bottom: 0;
    padding: 0 0.3rem;
    background: var(--surface);
    color: var(--muted);
    font-size: 0.68rem;
    white-space: nowrap;
  }
</style>
