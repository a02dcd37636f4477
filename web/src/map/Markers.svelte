<!-- @component A map's markers, and the dot where the user is. -->
<script lang="ts">
  import type { Frame, Marker, Point } from "./geometry";

  interface Props {
    frame: Frame;
    markers: Marker[];
    position?: Point;
    reveal: (point: Point) => void;
  }
  let { frame, markers, position, reveal }: Props = $props();
</script>

{#each markers as marker, at (at)}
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

<style>
  .marker {
    --side: 24px;
    position: absolute;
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
</style>
