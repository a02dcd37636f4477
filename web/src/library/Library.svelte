<!-- @component The library: its documents, or what a search finds in them. -->
<script lang="ts">
  import CollectionSelect from "../components/CollectionSelect.svelte";
  import Loaded from "../components/Loaded.svelte";
  import SearchField from "../components/SearchField.svelte";
  import Tabs from "../components/Tabs.svelte";
  import { counted, shortened } from "../components/words";
  import { loadContents } from "../state/contents.svelte";
  import { address } from "../state/router.svelte";
  import { session } from "../state/session.svelte";
  import Add, { WAYS, type Way } from "./Add.svelte";
  import CollectionRename from "./CollectionRename.svelte";
  import Documents from "./Documents.svelte";
  import Filters from "./Filters.svelte";
  import Overview from "./Overview.svelte";
  import Photos from "./Photos.svelte";
  import Results from "./Results.svelte";
  import Unread from "./Unread.svelte";
  import { droppedFiles, upload } from "./upload";

  const PARTS = { "": "Overview", documents: "Documents", photos: "Photos" };
  const part = $derived(address.get("show"));
  const contents = loadContents();
  const collections = $derived(contents.value?.collections ?? []);
  const topic = $derived(address.get("q").trim());
  const way = $derived((Object.keys(WAYS) as Way[]).find((own) => own === address.get("add")));
  let files = $state.raw<File[]>([]);
  let isDragging = $state(false);
  const isExact = $derived(address.get("exact") !== "");
  const isFiltering = $derived(address.get("filters") !== "");

  // A collection ends with its last document.
  $effect(() => {
    const isGone = !collections.some(({ name }) => name === address.get("collection"));
    if (!contents.isPending && contents.value && address.get("collection") && isGone) address.set({ collection: "" });
  });

  function ondragover(event: DragEvent): void {
    isDragging = event.dataTransfer?.types.includes("Files") ?? false;
    if (isDragging) event.preventDefault();
  }

  function ondrop(event: DragEvent): void {
    const dropped = event.dataTransfer;
    if (!dropped?.types.includes("Files")) return;
    event.preventDefault();
    isDragging = false;
    void session.attempt(async () => {
      const found = await droppedFiles(dropped);
      // The dialog may have a collection or options for them.
      if (!way) return upload(found, { collection: address.get("collection") });
      files = found;
      address.set({ add: "files" });
    });
  }
</script>

<svelte:head><title>{topic || "Library"} · Taleweft</title></svelte:head>
<svelte:window {ondragover} {ondrop} ondragleave={(event) => (isDragging &&= event.relatedTarget !== null)} />

<div class="page stack">
  <Loaded from={contents}>
    {#snippet children({ documents })}
      {#if documents === 0}
        <Unread collection="" />
        <div class="empty">
          <h1>Start with a few texts</h1>
          <p class="prose muted">
            Taleweft reads who did what to whom, follows each person through your documents, and helps you weave stories
            from them.
          </p>
          <div class="zone">
            <p class="prose">Drop files or a folder here</p>
            <div class="row">
              {#each Object.entries(WAYS) as [own, name] (own)}
                <button class={{ primary: own === "files" }} onclick={() => address.set({ add: own })}>{name}</button>
              {/each}
            </div>
            <p class="small muted">
              English text, office files, PDF, mail, web pages, e-books or tables.<br />It all stays on this computer.
            </p>
          </div>
        </div>
      {:else}
        <div class="row">
          {const chosen = $derived(collections.find(({ name }) => name === address.get("collection")))}
          <h1 class="grow">
            {chosen ? shortened(chosen.name) : "Library"}
            <span class="muted">{counted(chosen?.documents ?? documents, "document")}</span>
          </h1>
          <CollectionRename {collections} />
          <button class="primary" onclick={() => address.set({ add: "files" })}>Add documents</button>
        </div>
        <search class="row">
          <SearchField name="q" label="Search a word, name or question" />
          <button
            aria-pressed={isExact}
            title="Finds every match of these very words"
            onclick={() => address.narrow({ exact: isExact ? "" : 1 })}
          >
            Exact
          </button>
          <CollectionSelect {collections} />
          <button aria-expanded={isFiltering} onclick={() => address.set({ filters: isFiltering ? "" : 1 })}>
            Filters
          </button>
        </search>
        <Filters isSearch={topic !== ""} hasGenre={topic !== "" || part === "documents"} isOpen={isFiltering} />
        {#if topic}
          <Results />
        {:else}
          <Tabs parts={PARTS} />
          {#if part === "documents"}<Documents {collections} />
          {:else if part === "photos"}<Photos />
          {:else}<Overview />{/if}
        {/if}
      {/if}
    {/snippet}
  </Loaded>
</div>
{#if way}<Add {way} bind:files {collections} />{/if}
{#if isDragging && !way}<div class="veil prose">
    Drop to add to {shortened(address.get("collection")) || "the library"}
  </div>{/if}

<style>
  h1 {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    flex-basis: 9rem;
    column-gap: 0.8rem;
    margin: 0;
  }
  h1 span {
    font: 0.95rem var(--sans);
    white-space: nowrap;
  }
  search :global(input) {
    flex-basis: 20rem;
  }
  .empty {
    max-width: 38rem;
    margin: 0 auto;
  }
  .zone {
    margin-top: 2rem;
    padding: 1.5rem 1rem;
    border: 2px dashed var(--strong-line);
    border-radius: var(--radius);
    background: var(--surface);
  }
  .zone .row {
    justify-content: center;
  }
  .veil {
    position: fixed;
    inset: calc(var(--header) + 1rem) 1rem 1rem;
    display: grid;
    place-content: center;
    border: 3px dashed var(--accent);
    border-radius: var(--radius);
    background: var(--accent-wash);
    font-size: 1.5rem;
    opacity: 0.95;
    pointer-events: none;
  }
</style>
