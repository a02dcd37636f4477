<!-- @component A map that works offline. Its height is `--map-height`. With `onpin`, a click or Enter drops a pin. -->
<script lang="ts" module>
  /** Street tiles tell another site where the user looks, so they are off until asked for, on each visit. */
  let hasStreets = $state(false);
</script>

<script lang="ts">
  import { untrack } from "svelte";
  import { fit, Frame, WORLD, type Marker, type Point } from "./geometry";
  import Ground from "./Ground.svelte";
  import Markers from "./Markers.svelte";
  import Surface from "./Surface.svelte";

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
  let camera = $state.raw(WORLD);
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
    if (point && !frame.shows(point, 16))
      camera = { latitude: point.latitude, longitude: point.longitude, zoom: camera.zoom };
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
  <Surface {frame} move={(to) => (camera = to)} pin={onpin && pin}>
    <Markers {frame} markers={distinct} {position} {reveal} />
  </Surface>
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
    <button type="button" data-repeats aria-label="Zoom in" onclick={() => (camera = frame.zoomed(1))}>+</button>
    <button type="button" data-repeats aria-label="Zoom out" onclick={() => (camera = frame.zoomed(-1))}>−</button>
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
  .switches,
  .zoom,
  .scale,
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
