<!-- @component The list of documents, with what can be done to those that are ticked. -->
<script lang="ts">
  import { answer, api, type Types } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import Ask from "../components/Ask.svelte";
  import { GENRES } from "../components/genres";
  import Loaded from "../components/Loaded.svelte";
  import SaveTable from "../components/SaveTable.svelte";
  import { brief, counted, dated, shortened } from "../components/words";
  import { address, link } from "../state/router.svelte";
  import { scopeInAddress } from "../state/scope.svelte";
  import { session } from "../state/session.svelte";
  import CollectionField from "./CollectionField.svelte";
  import Removal from "./Removal.svelte";

  const PAGE = 30;
  let { collections }: { collections: Types["Collection"][] } = $props();
  const scope = scopeInAddress();
  const { collection } = $derived(scope);
  const genre = $derived((address.get("genre") || undefined) as Types["Genre"] | undefined);
  const skip = $derived(Number(address.get("skip")) || 0);
  const list = new Loading((signal) => {
    void session.revision;
    return answer(api.GET("/api/documents", { params: { query: { ...scope, genre, skip, top: PAGE } }, signal }));
  });
  let ticked = $state<number[]>([]);
  /** Only what can be seen is ever acted on. */
  const chosen = $derived(list.value?.items.filter(({ key }) => ticked.includes(key)) ?? []);
  const what = $derived(chosen.length === 1 ? `“${shortened(chosen[0].title)}”` : counted(chosen.length, "document"));
  const documents = $derived(chosen.map(({ key }) => key));
  let question = $state<"remove" | "collect">();
  let target = $state("");

  $effect(() => {
    if (list.value?.items.length === 0 && !list.isPending && skip > 0) address.set({ skip: "" });
  });

  async function change(call: Parameters<typeof answer>[0], message: string): Promise<void> {
    await answer(call);
    ticked = [];
    session.revision += 1;
    session.tell(message);
  }
  const remove = () => change(api.POST("/api/documents/remove", { body: { documents } }), `Removed ${what}`);
  const collect = () =>
    change(
      api.POST("/api/collections/add", { body: { collection: target.trim(), documents } }),
      `Put ${what} in ${target}`,
    );
  const release = () =>
    change(
      api.POST("/api/collections/remove", { body: { collection, documents } }),
      `Took ${what} out of ${collection}`,
    );

  function row({ title, date, genre, words, collections, opening }: Types["Preview"]): Record<string, unknown> {
    return { title, date, genre, words, collections, opening };
  }

  function turn(pages: number): void {
    address.set({ skip: Math.max(0, skip + pages * PAGE) || "" });
    scrollTo(0, 0);
  }
</script>

<Loaded from={list}>
  {#snippet children({ items, total })}
    {#if total === 0}
      <p class="empty muted">No document passes these filters.</p>
    {:else}
      <div class="list">
        <div class="row bar small">
          <label class="row grow muted">
            <input
              type="checkbox"
              bind:checked={
                () => chosen.length === items.length, (all) => (ticked = all ? items.map(({ key }) => key) : [])
              }
            />
            {chosen.length > 0 ? `${chosen.length} chosen` : "Choose all"}
          </label>
          {#if chosen.length > 0}
            <button onclick={() => (question = "collect")}>Put in a collection</button>
            {#if collection}<button onclick={() => session.attempt(release)}>Take out of this one</button>{/if}
            <button class="danger" onclick={() => (question = "remove")}>Remove</button>
          {:else}
            <span class="muted">Last added first</span>
            <SaveTable name="documents" {items} {row} />
          {/if}
        </div>
        <ul class="plain" aria-label="Documents">
          {#each items as item (item.key)}
            <li>
              <input type="checkbox" aria-label="Choose {item.title}" value={item.key} bind:group={ticked} />
              <div class="grow">
                <h2><a href={link(`/documents/${item.key}`, { collection })}>{shortened(item.title)}</a></h2>
                <p class="prose two-lines">{item.opening}</p>
                <div class="row small muted">
                  {[
                    item.date && dated(item.date),
                    item.genre !== "other" && GENRES[item.genre],
                    counted(item.words, "word"),
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                  {#each item.collections as name (name)}<span class="tag clipped">{brief(name)}</span>{/each}
                  {#if item.versions > 1}<span class="tag">{item.versions} versions</span>{/if}
                  {#if item.is_reprint}<span class="tag">reprint</span>{/if}
                </div>
              </div>
            </li>
          {/each}
        </ul>
      </div>
      {#if total > PAGE}
        <nav class="row small muted" aria-label="Pages">
          <button data-repeats disabled={skip === 0} onclick={() => turn(-1)}>← Newer</button>
          {skip + 1}–{skip + items.length} of {total.toLocaleString("en")}
          <button data-repeats disabled={skip + PAGE >= total} onclick={() => turn(1)}>Older →</button>
        </nav>
      {/if}
    {/if}
  {/snippet}
</Loaded>

{#if question === "remove"}
  <Removal {documents} {what} action={remove} onclose={() => (question = undefined)} />
{:else if question === "collect"}
  <Ask
    title="Put {what} in a collection"
    verb="Put there"
    bind:typed={target}
    isReady={target.trim() !== ""}
    action={collect}
    onclose={() => (question = undefined)}
  >
    <CollectionField label="A new or existing collection" {collections} bind:value={target} />
  </Ask>
{/if}

<style>
  .list {
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
  }
  .bar {
    position: sticky;
    top: var(--header);
    z-index: 2;
    min-height: 3rem;
    padding: 0.3rem 1rem;
    border-radius: var(--radius) var(--radius) 0 0;
    background: var(--surface);
  }
  .bar > button {
    padding: 0.25rem 0.45rem;
  }
  .bar label {
    flex-wrap: nowrap;
    gap: 0.9rem;
    min-width: 5.5rem;
  }
  input {
    position: relative;
    z-index: 1;
    flex: none;
    width: 1.1rem;
    height: 1.1rem;
    margin: 0.15rem 0;
  }
  li {
    position: relative;
    display: flex;
    gap: 0.9rem;
    padding: 0.9rem 1rem;
    border-top: 1px solid var(--line);
  }
  li:hover {
    background: var(--paper);
  }
  li:last-child {
    border-radius: 0 0 var(--radius) var(--radius);
  }
  h2 {
    margin: 0;
    font-size: 1.15rem;
  }
  h2 a {
    color: inherit;
    text-decoration: none;
  }
  h2 a:hover {
    color: var(--accent);
  }
  h2 a::after {
    position: absolute;
    inset: 0 0 0 2.8rem;
    content: "";
  }
  .prose {
    margin: 0.2rem 0 0.3rem;
    color: var(--muted);
    font-size: 1rem;
    line-height: 1.45;
  }
  nav {
    justify-content: center;
  }
</style>
