<!-- @component An open document: its text, and beside it one way of looking at its events. -->
<script lang="ts">
  import { answer, api, type Types } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import { GENRES } from "../components/genres";
  import { brief, counted, dated } from "../components/words";
  import { address, link } from "../state/router.svelte";
  import About from "./About.svelte";
  import Actors from "./Actors.svelte";
  import Chart from "./Chart.svelte";
  import Details from "./Details.svelte";
  import Outline from "./Outline.svelte";
  import Quotes from "./Quotes.svelte";
  import { Reading } from "./reading.svelte";
  import Tellings from "./Tellings.svelte";
  import Text from "./Text.svelte";

  const TABS = { Outline, Actors, Quotes, Chart, Scripts: Tellings };
  let { overview }: { overview: Types["Overview"] } = $props();
  const reading = new Reading(() => overview);
  const { heading, author, source, words } = $derived(overview);
  const [tab, Tab] = $derived(
    Object.entries(TABS).find(([name]) => name.toLowerCase() === address.get("tab")) ?? ["Outline", Outline],
  );
  const kept = $derived(Object.fromEntries(["collection", "tab", "notation"].map((name) => [name, address.get(name)])));
  const versions = new Loading(
    (signal) => answer(api.GET("/api/document/versions", { params: { query: { key: heading.key } }, signal })),
    { isLasting: true },
  );
  const details = new Loading(
    (signal) => answer(api.GET("/api/document/details", { params: { query: { key: heading.key } }, signal })),
    { isLasting: true },
  );
  const genre = $derived(details.value && details.value.genre !== "other" && GENRES[details.value.genre]);
  let isCorrecting = $state(false);
  const isWeb = $derived(/^https?:\/\//i.test(source ?? ""));
</script>

{#snippet turn(to: Types["Heading"] | null, name: string, text: string)}
  {#if to}
    <a class="button" href={link(`/documents/${to.key}`, kept)} aria-label={name} title={to.title}>{text}</a>
  {:else}
    <button disabled aria-label={name}>{text}</button>
  {/if}
{/snippet}

<div class="desk">
  <header>
    <div class="grow">
      <h1 class="two-lines" title={heading.title}>{heading.title}</h1>
      <p class="small muted clipped" title={overview.id}>
        {[author, heading.date && dated(heading.date), genre, counted(words, "word"), !isWeb && source]
          .filter(Boolean)
          .join(" · ")}
        {#if isWeb}· <a href={source} target="_blank" rel="noreferrer">Source</a>{/if}
      </p>
    </div>
    {#if overview.chapters.length > 1}
      <select class="small chapters" aria-label="Chapter" bind:value={() => "", (start) => reading.goTo(Number(start))}>
        <option value="" disabled>Chapters</option>
        {#each overview.chapters as { heading, start } (start)}<option value={String(start)}>
            {brief(heading)}
          </option>{/each}
      </select>
    {/if}
    {#if versions.value && versions.value.length > 1}
      <a class="button quiet small" href="/documents/{heading.key}/versions">{versions.value.length} versions</a>
    {/if}
    <button class="quiet small" disabled={!details.value} onclick={() => (isCorrecting = true)}>Details</button>
    <a class="button quiet small save" href={link("/api/document/events.csv", { key: heading.key, excel: "true" })}>
      Save events as CSV
    </a>
    {@render turn(overview.previous, "Previous document", "←")}
    {@render turn(overview.next, "Next document", "→")}
  </header>
  <div class="page-side"><About key={heading.key} /><Text {reading} /></div>
  <div class="event-side">
    <nav aria-label="Views of the text">
      {#each Object.keys(TABS) as name (name)}
        <button
          class="quiet"
          aria-current={name === tab}
          onclick={() => address.narrow({ tab: name.toLowerCase(), actor: "", events: "" })}
        >
          {name}
        </button>
      {/each}
    </nav>
    <Tab {reading} />
  </div>
</div>
{#if isCorrecting && details.value}
  <Details key={heading.key} details={details.value} onclose={() => (isCorrecting = false)} />
{/if}

<style>
  .desk {
    display: grid;
    grid-template: "head side" auto "text side" minmax(0, 1fr) / minmax(0, 3fr) minmax(20rem, 2fr);
    height: calc(100dvh - var(--header));
    background: var(--surface);
  }
  header {
    display: flex;
    grid-area: head;
    align-items: center;
    gap: 0.4rem;
    padding: 0.55rem 1rem;
    border-bottom: 1px solid var(--line);
  }
  h1,
  p {
    margin: 0;
  }
  h1 {
    font-size: 1.35rem;
    line-height: 1.3;
  }
  .chapters {
    width: 6.5rem;
  }
  .page-side,
  .event-side {
    display: flex;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }
  .event-side {
    grid-area: side;
    border-left: 1px solid var(--line);
    background: var(--paper);
  }
  nav {
    display: flex;
    padding: 0 0.3rem;
    border-bottom: 1px solid var(--line);
  }
  nav button {
    flex: 1;
    padding: 0.6rem 0.2rem;
    border-radius: 0;
    color: var(--muted);
    outline-offset: -3px;
  }
  nav [aria-current="true"] {
    box-shadow: inset 0 -2px var(--accent);
    color: var(--ink);
  }
  /* What the tabs share. */
  .event-side :global(.tools) {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 0.5rem;
    padding: 0.5rem 1rem;
    font-size: 0.85rem;
  }
  .event-side :global(.tools > :is(select, button, input)),
  .event-side :global(.tools > .row > :is(select, button, a)) {
    padding: 0.25rem 0.55rem;
  }
  .event-side :global(.scroller) {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow-y: auto;
    outline-offset: -2px;
  }
  .event-side :global(.scroller > p[role]) {
    margin: 1rem;
  }
  .event-side :global(.nothing) {
    padding: 1.5rem 1rem;
    color: var(--muted);
    text-align: center;
  }
  .event-side :global(.entry) {
    display: block;
    width: 100%;
    padding: 0.45rem 1rem;
    border: 0;
    border-radius: 0;
    background: none;
    font-weight: 400;
    text-align: left;
    outline-offset: -2px;
  }
  .event-side :global(.entry:hover) {
    background: var(--sunken);
  }
  @media (max-width: 45rem) {
    .desk {
      grid-template: "head" auto "text" minmax(0, 1fr) "side" minmax(0, 1fr) / minmax(0, 1fr);
    }
    .save {
      display: none;
    }
    header {
      padding-block: 0.3rem;
    }
    h1 {
      font-size: 1.1rem;
    }
    .event-side {
      border-top: 1px solid var(--strong-line);
      border-left: 0;
    }
    nav button {
      padding-block: 0.45rem;
      font-size: 0.88rem;
    }
  }
</style>
