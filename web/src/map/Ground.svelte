<!-- @component What lies under a map's markers: countries, and over any street tiles the route and names. -->
<script lang="ts">
  import { answer, api } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import { pause } from "../api/pause";
  import { loadLands, outlines } from "./countries";
  import { type Frame, type Marker, type Point } from "./geometry";
  import { placeLabels, type Name } from "./labels";

  let props: { frame: Frame; markers: Marker[]; route: Point[]; hasStreets: boolean } = $props();
  const { frame, markers, route, hasStreets } = $derived(props);

  const isClose = $derived(frame.camera.zoom > 3.5);
  const lands = new Loading(() => loadLands(isClose), { isLasting: true });
  const towns = new Loading(
    async (signal) => {
      const { latitude, longitude } = frame.camera;
      const query = { latitude, longitude, kilometres: frame.reachMetres / 1000 };
      await pause(150, signal);
      return answer(api.GET("/api/places/around", { params: { query }, signal }));
    },
    { isLasting: true },
  );

  const side = $derived(64 * 2 ** (frame.camera.zoom % 1));
  const [left, top] = $derived(frame.pixel({ latitude: 0, longitude: 0 }).map((pixel) => pixel % side));
  const grid = $props.id();

  const marked = $derived(markers.toSorted((a, b) => Number(b.isCurrent ?? false) - Number(a.isCurrent ?? false)));
  const labels = $derived.by(() => {
    const names = marked.map((marker): Name => ({ ...marker, text: marker.label, kind: "marker" }));
    if (!hasStreets) {
      const wide = (lands.value ?? []).filter((land) => land.name && land.metres > 40 * frame.metresPerPixel);
      if (frame.camera.zoom < 7)
        names.push(...wide.map((land): Name => ({ ...land, text: land.name, kind: "country" })));
      names.push(...(towns.value ?? []).map((town): Name => ({ ...town, text: town.name, kind: "town" })));
    }
    return placeLabels(names, markers, frame);
  });
</script>

<svg class="sea" aria-hidden="true">
  <path class="land" d={outlines(lands.value ?? [], frame)} />
  {#if frame.camera.zoom > 8}
    <!-- Between towns there is nothing else to show that the map moves. -->
    <pattern id={grid} patternUnits="userSpaceOnUse" x={left} y={top} width={side} height={side}>
      <path class="grid" d="M0 0h{side}M0 0v{side}" />
    </pattern>
    <rect width="100%" height="100%" fill="url(#{grid})" />
  {/if}
</svg>
<svg class="names" aria-hidden="true" aria-busy={lands.isPending || towns.isPending}>
  <polyline points={route.map((point) => frame.pixel(point)).join(" ")} />
  {#each labels as { kind, text, x, y, at }, number (number)}
    {#if kind === "town"}<circle cx={x} cy={y} r="2" />{/if}
    <text class={kind} {...at}>{text}</text>
  {/each}
</svg>

<style>
  svg {
    --land: light-dark(#f3eee1, #2b2723);
    position: absolute;
    width: 100%;
    height: 100%;
    pointer-events: none;
  }
  .sea {
    z-index: -2;
    background: light-dark(#cfe0e6, #16222a);
  }
  .land {
    fill: var(--land);
    stroke: light-dark(#b9ae98, #5a5248);
    stroke-linejoin: round;
    stroke-width: 0.8;
  }
  .grid {
    stroke: var(--line);
    stroke-width: 1.2;
  }
  polyline {
    fill: none;
    stroke: var(--accent);
    stroke-dasharray: 1 7;
    stroke-linecap: round;
    stroke-linejoin: round;
    stroke-width: 3.5;
  }
  circle {
    fill: var(--strong-line);
  }
  text {
    dominant-baseline: central;
    fill: var(--muted);
    font-size: 11px;
    paint-order: stroke;
    stroke: var(--land);
    stroke-linejoin: round;
    stroke-width: 3;
  }
  .marker {
    fill: var(--ink);
    font-size: 12.5px;
    font-weight: 600;
  }
  .country {
    font-size: 10px;
    letter-spacing: 0.12em;
    text-transform: uppercase;
  }
</style>
