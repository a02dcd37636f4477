<!-- @component Steps through a story, with its map, its timeline and its branches. -->
<script lang="ts">
  import { untrack, type Snippet } from "svelte";
  import type { Types } from "../api/client";
  import { isShortcut } from "../components/keys";
  import { metresBetween } from "../map/geometry";
  import Map from "../map/Map.svelte";
  import { Follower } from "../map/position.svelte";
  import { address, go } from "../state/router.svelte";
  import { leaderOf, nextOf } from "../stories/steps";
  import Branches from "./Branches.svelte";
  import Guide from "./Guide.svelte";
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

  /** A story that stays within this can be walked like a tour. */
  const TOWN_METRES = 30_000;
  const follower = new Follower();
  let heading = $state<HTMLElement>();

  const line = $derived(story.steps.slice(0, story.main));
  const step = $derived<Step | undefined>(story.steps.find(({ id }) => id === address.get("step")) ?? story.steps[0]);
  const onward = $derived(step && nextOf(step));
  const before = $derived(step && line.includes(step) ? line[line.indexOf(step) - 1] : leaderOf(story.steps, step?.id));
  /** Where on the main line the reader is, or has turned off. */
  const at = $derived.by(() => {
    let own = step;
    for (let left = story.steps.length; own && !line.includes(own) && left > 0; left--)
      own = leaderOf(story.steps, own.id);
    return own ? line.indexOf(own) : -1;
  });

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

  let shownId = untrack(() => step?.id);
  $effect(() => {
    if (step?.id === shownId) return;
    shownId = step?.id;
    heading?.focus({ preventScroll: true });
    scrollTo(0, 0);
  });

  function onkeydown(event: KeyboardEvent): void {
    const isTaken = event.defaultPrevented || isShortcut(event) || event.shiftKey;
    const id = { ArrowLeft: before?.id, ArrowRight: onward?.to }[event.key];
    if (id && !isTaken && !document.querySelector("dialog[open]")) go(addressOf(id));
  }
</script>

<svelte:head><title>{story.title} · Taleweft</title></svelte:head>
<svelte:window {onkeydown} />

<div class={["player", { mapped: hasMap }]}>
  <header>
    <div class="title">
      <h1 class="two-lines" title={story.title}>{story.title}</h1>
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
      <Branches {story} {step} {addressOf} />
      {#if canFollow}<Guide {follower} {route} {at} />{/if}
    </article>
    <nav class="turn" aria-label="Steps">
      {#if before}<a class="button" href={addressOf(before.id)}>Back</a>{/if}
      {#if onward}
        <a class="button primary" href={addressOf(onward.to)}><span class="clipped">{onward.words}</span></a>
      {:else}
        <a class="button" href="/play"><span class="clipped">The end. Choose another story</span></a>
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
  /* What has the focus must not lie under the buttons at the foot. */
  article :global(:is(a, button)) {
    scroll-margin-bottom: 5rem;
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
