<!-- @component Steps through a story, with its map, its timeline and its branches. -->
<script lang="ts">
  import { untrack, type Snippet } from "svelte";
  import type { Types } from "../api/client";
  import Map from "../map/Map.svelte";
  import { distanceInWords, metresBetween } from "../map/geometry";
  import { address, go, link } from "../state/router.svelte";
  import { session } from "../state/session.svelte";
  import { Follower } from "../map/position.svelte";
  import Scene from "./Scene.svelte";
  import Timeline from "./Timeline.svelte";

  type Step = Types["ShownStep"];
  interface Props {
    story: Types["ShownStory"];
    addressOf: (step: string) => string;
    /** Buttons for the step with this id. */
    tools: Snippet<[string]>;
  }
  let { story, addressOf, tools }: Props = $props();

  /** A visitor has arrived within this of a stop, if their position is no vaguer than `VAGUEST_METRES`. */
  const [ARRIVAL_METRES, VAGUEST_METRES] = [60, 150];
  /** A story that stays within this can be walked like a tour. */
  const TOWN_METRES = 30_000;
  const follower = new Follower();
  let visited = $state.raw<string[]>([]);
  let heading = $state<HTMLElement>();

  const line = $derived(story.steps.slice(0, story.main));
  const step = $derived<Step | undefined>(story.steps.find(({ id }) => id === address.get("step")) ?? story.steps[0]);
  const onward = $derived(step?.branches.find(({ kind }) => kind === "next"));
  const sides = $derived(step?.branches.filter((branch) => branch !== onward) ?? []);
  const leaderOf = (own?: Step): Step | undefined =>
    story.steps.find((it) => it.branches.some(({ to }) => to === own?.id));
  const before = $derived(step && line.includes(step) ? line[line.indexOf(step) - 1] : leaderOf(step));
  /** Where on the main line the reader is, or has turned off. */
  const at = $derived.by(() => {
    let own = step;
    for (let left = story.steps.length; own && !line.includes(own) && left > 0; left--) own = leaderOf(own);
    return own ? line.indexOf(own) : -1;
  });
  const topic = $derived(story.steps.flatMap((it) => it.branches).find((it) => it.to === step?.id && it.topic)?.topic);

  const stops = $derived(
    story.steps.flatMap((own, at) => {
      const [number, isCurrent] = [at < story.main ? at + 1 : undefined, own === step];
      if (!own.place || !(number || isCurrent)) return [];
      const label = own.place.name || own.heading;
      return [{ ...own.place, id: own.id, label, href: addressOf(own.id), number, isCurrent }];
    }),
  );
  const hasMap = $derived(story.steps.some(({ place }) => place));
  const route = $derived(stops.filter(({ number }) => number));
  const isTour = $derived(story.kind === "tour");
  const canFollow = $derived(
    route.length > 1 && (isTour || route.every((stop) => metresBetween(stop, route[0]) < TOWN_METRES)),
  );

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

  let shownId = untrack(() => step?.id);
  $effect(() => {
    if (step?.id === shownId) return;
    shownId = step?.id;
    heading?.focus({ preventScroll: true });
    scrollTo(0, 0);
  });

  function onkeydown(event: KeyboardEvent): void {
    const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    const id = { ArrowLeft: before?.id, ArrowRight: onward?.to }[event.key];
    if (id && !isTaken && !document.querySelector("dialog[open]")) go(addressOf(id));
  }
</script>

<svelte:head><title>{story.title} · Taleweft</title></svelte:head>
<svelte:window {onkeydown} />

<div class={["player", { mapped: hasMap }]}>
  <header>
    <div class="title">
      <h1>{story.title}</h1>
      <span class="muted small">{story.summary}</span>
    </div>
    <div class="row small">{@render tools(step?.id ?? "")}</div>
  </header>
  {#if hasMap}
    <section class="map" aria-label="Map">
      <Map
        markers={stops}
        route={isTour ? route : route.filter(({ number = 0 }) => number <= at + 1)}
        position={follower.position}
      />
    </section>
  {/if}
  {#if step}
    <article class="stack">
      <Timeline steps={line} {at} {addressOf} />
      {#if story.notice && at === 0}<div class="notice small">{story.notice}</div>{/if}
      <div>
        <div class="small setting">
          {[line.includes(step) ? "" : "A side path", step.setting].filter(Boolean).join(" · ")}
        </div>
        <h2 tabindex="-1" bind:this={heading}>{step.heading}</h2>
        {#if step.leg}<div class="muted small">{step.leg}</div>{/if}
      </div>
      <Scene {step} />
      <ul class="plain choices" aria-label="Branches">
        {#each sides as { to, words }, at (at)}
          {const hint = $derived(story.steps.find(({ id }) => id === to)?.setting)}
          <li><a class="button" href={addressOf(to)}>{words} <span class="muted small">{hint}</span></a></li>
        {/each}
        {#each step.links as { story: id, label }, at (at)}
          <li><a class="button" href="/play/{encodeURIComponent(id)}"><span class="tag">Story</span> {label}</a></li>
        {/each}
        {#if topic && session.isEditor}
          <li><a class="button" href={link("/play", { topic })}>The whole story of {topic}</a></li>
        {/if}
      </ul>
      {#if canFollow}
        <div class="row small">
          <button aria-pressed={follower.isOn} onclick={() => (follower.isOn = !follower.isOn)}>
            Follow my position
          </button>
          <span class="muted grow" role="status">
            {follower.problem ?? (guidance || "Opens each stop as you get there")}
          </span>
        </div>
      {/if}
    </article>
    <nav class="turn" aria-label="Steps">
      {#if before}<a class="button" href={addressOf(before.id)}>Back</a>{/if}
      {#if onward}
        <a class="button primary" href={addressOf(onward.to)}><span>{onward.words}</span></a>
      {:else if !line.includes(step) && line[at + 1]}
        <a class="button primary" href={addressOf(line[at + 1].id)}><span>Next: {line[at + 1].heading}</span></a>
      {:else}
        <a class="button end" href="/play"><span>The end. Choose another story</span></a>
      {/if}
    </nav>
  {:else}
    <p class="muted empty">This story has no steps yet.</p>
  {/if}
</div>

<style>
  .player {
    display: grid;
    grid-template: auto 1fr auto / minmax(0, 1fr);
    max-width: 42rem;
    min-height: calc(100dvh - var(--header));
    margin: auto;
  }
  .mapped {
    grid-template-rows: auto auto 1fr auto;
  }
  header,
  article,
  .turn {
    padding: 0.65rem var(--gutter, 1rem);
  }
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.4rem 0.75rem;
  }
  .title {
    flex: 1 1 13rem;
    min-width: 0;
  }
  h1 {
    margin: 0;
    font-size: 1.15rem;
  }
  .map {
    --map-height: 30dvh;
    --map-radius: 0;
  }
  article {
    gap: 1rem;
  }
  .setting {
    color: var(--accent);
    font-weight: 600;
  }
  h2 {
    margin: 0.1rem 0;
    font-size: 1.55rem;
    outline: none;
  }
  .choices {
    display: grid;
    gap: 0.5rem;
  }
  .choices:not(:has(li)) {
    display: none;
  }
  /* What has the focus must not lie under the buttons at the foot. */
  article :global(:is(a, button)) {
    scroll-margin-bottom: 5rem;
  }
  .choices a {
    justify-content: start;
    width: 100%;
    padding: 0.6rem 0.8rem;
    border-color: var(--line);
  }
  .choices a::after {
    margin-left: auto;
    color: var(--accent);
    content: "→" / "";
  }
  .turn {
    position: sticky;
    bottom: 0;
    display: flex;
    gap: 0.5rem;
    border-top: 1px solid var(--line);
    background: var(--paper);
  }
  .turn a {
    min-height: 2.75rem;
  }
  .turn a:last-child {
    flex: 1;
    min-width: 0;
  }
  .turn span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  @media (min-width: 60rem) {
    .player {
      --gutter: 2rem;
    }
    header {
      padding-top: 1.5rem;
    }
    .mapped {
      grid-template: auto 1fr auto / minmax(0, 42rem) minmax(24rem, 1fr);
      max-width: none;
    }
    .map {
      --map-height: calc(100dvh - var(--header));
      position: sticky;
      top: var(--header);
      grid-area: 1 / 2 / 4;
      align-self: start;
    }
  }
</style>
