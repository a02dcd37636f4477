<!-- @component Follows a visitor along a route: tells how far the next stop is, and opens each as they get there. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { distanceInWords, metresBetween, type Marker } from "../map/geometry";
  import type { Follower } from "../map/position.svelte";
  import { go } from "../state/router.svelte";

  interface Props {
    follower: Follower;
    route: (Marker & { id: string; href: string })[];
    /** Where on the main line the reader is. */
    at: number;
  }
  let { follower, route, at }: Props = $props();

  /** A visitor has arrived within this of a stop, if their position is no vaguer than `VAGUEST_METRES`. */
  const [ARRIVAL_METRES, VAGUEST_METRES] = [60, 150];
  let visited = $state.raw<string[]>([]);

  const reached = $derived.by(() => {
    const { position } = follower;
    if (!position || position.accuracy > VAGUEST_METRES) return "";
    const near = route.filter((stop) => metresBetween(position, stop) < ARRIVAL_METRES);
    return near.map(({ id }) => id).join("\n");
  });
  // Only coming to a stop turns the page, so the reader may read ahead while they stand there.
  $effect(() => {
    const ids = reached.split("\n");
    untrack(() => {
      const there = route.filter(({ id }) => ids.includes(id));
      visited = [...visited, ...there.map(({ id }) => id)];
      const stop = there.find(({ number = 0 }) => number > at) ?? there[0];
      if (stop && !there.some(({ isCurrent }) => isCurrent)) go(stop.href);
    });
  });
  const guidance = $derived.by(() => {
    const { position } = follower;
    const goal = route.find(({ number = 0, id }) => number > at && !visited.includes(id));
    if (!position) return follower.isOn ? "Finding your position…" : "";
    return goal
      ? `${goal.label} is ${distanceInWords(metresBetween(position, goal))} away`
      : "You have reached the last stop";
  });
</script>

<div class="row small">
  <button aria-pressed={follower.isOn} onclick={() => follower.toggle()}> Follow my position </button>
  <span class="muted grow" role="status">
    {follower.problem ?? (guidance || "Opens each stop as you get there")}
  </span>
</div>
