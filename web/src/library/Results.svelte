<!-- @component The entities and passages that a search finds. -->
<script lang="ts">
  import { answer, api, messageOf, type Types } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import EntityChip from "../components/EntityChip.svelte";
  import Loaded from "../components/Loaded.svelte";
  import Marked from "../components/Marked.svelte";
  import More from "../components/More.svelte";
  import { counted, dated, shortened } from "../components/words";
  import Quotation from "../stories/Quotation.svelte";
  import { address, link } from "../state/router.svelte";
  import { session } from "../state/session.svelte";

  const [FIRST, MOST] = [12, 1000];
  const FILLERS = "a an and are as at by did do for how in is it of on or s the to was who why".split(" ");
  let { topic, isExact }: { topic: string; isExact: boolean } = $props();
  const top = $derived(Math.min(isExact ? Infinity : MOST, address.top(FIRST)));
  const found = new Loading((signal) => {
    void session.revision;
    const one = (name: string): string | undefined => address.get(name) || undefined;
    const some = (name: string): string[] => [address.get(name)].filter(Boolean);
    const body = {
      topic,
      top,
      exact: isExact,
      collections: some("collection"),
      entities: some("about"),
      place: one("place"),
      since: one("since"),
      until: one("until"),
      tone: one("tone") as Types["AskedQuery"]["tone"],
      documents: one("once") !== undefined,
      without_reprints: !isExact,
    };
    return answer(api.POST("/api/library/search", { body, signal }));
  });

  /** The exact matches or the answer to a question, or else the words that start as those of the search do. */
  function marks({ answer, matches, text, start }: Types["Hit"]): { start: number; end: number }[] {
    if (matches.length > 0) return matches;
    if (answer) return [answer];
    const wordsOf = (text: string) => [...text.matchAll(/[\p{L}\p{N}]+/gu)];
    const wanted = wordsOf(topic.toLowerCase()).map(([word]) => word);
    const telling = wanted.filter((word) => !FILLERS.includes(word) || wanted.length === 1);
    const fits = (word: string, own: string): boolean => (own.length > 3 ? word.startsWith(own) : word === own);
    const offset = (index: number): number => start + [...text.slice(0, index)].length;
    return wordsOf(text)
      .filter(([word]) => telling.some((own) => fits(word.toLowerCase(), own)))
      .map(({ 0: word, index }) => ({ start: offset(index), end: offset(index + word.length) }));
  }
</script>

<Loaded from={found}>
  {#snippet children({ entities, passages, total, answered, did_you_mean, notice })}
    <p class={total === null ? "hidden" : "muted"} role="status">
      {counted(total ?? passages.length, address.get("once") ? "document" : "passage")} found
    </p>
    {#if did_you_mean}
      <p>
        Did you mean <a
          href={link("/", { q: did_you_mean, exact: address.get("exact"), collection: address.get("collection") })}
        >
          {shortened(did_you_mean)}
        </a>?
      </p>
    {/if}
    {#if notice}<p class="muted">{messageOf(notice)}.</p>{/if}
    {#if answered === false && passages.length > 0}
      <p class="notice" role="status">
        <strong>No answer was found.</strong> These passages are only related to the question.
      </p>
    {/if}
    {#if entities.length > 0}
      <div class="row">
        {#each entities as entity (entity.key)}<EntityChip
            {entity}
            note={counted(entity.documents, "document")}
          />{/each}
      </div>
    {/if}
    {#if passages.length === 0 && total === null}
      <p class="empty muted">Nothing here tells of “{shortened(topic)}”. Try other words, or fewer filters.</p>
    {/if}
    <ul class="plain stack" aria-label="Passages" aria-busy={found.isPending}>
      {#each passages as { document, hit } (`${document.key} ${hit.start}`)}
        <li>
          <a class="card" href={link(`/documents/${document.key}`, { at: hit.start })}>
            {#if hit.answer}<strong class="answer">{hit.answer.text}</strong>{/if}
            <span class="prose"><Marked text={hit.text} start={hit.start} marks={marks(hit)} /></span>
            <span class="small muted">
              <cite>{shortened(document.title)}</cite>{document.date && ` · ${dated(document.date)}`}
              {hit.page ? `· page ${hit.page}` : hit.timecode && `· ${hit.timecode}`}
            </span>
          </a>
          {#if hit.answer && hit.answer.sources.length > 1}
            <details class="small">
              <summary>{counted(hit.answer.sources.length - 1, "more source")} for this answer</summary>
              <ul class="plain stack">
                {#each hit.answer.sources.slice(1) as passage, at (at)}<Quotation {passage} />{/each}
              </ul>
            </details>
          {/if}
        </li>
      {/each}
    </ul>
    {#if total !== null}<More of={{ items: passages, total }} />
    {:else if passages.length >= top && top < MOST}<More of={{ items: passages, total: Infinity }} />{/if}
  {/snippet}
</Loaded>

<style>
  ul {
    gap: 0.5rem;
  }
  p:not(.empty) {
    margin: 0;
  }
  summary {
    padding: 0.3rem 1rem;
    color: var(--muted);
    cursor: pointer;
  }
  .card {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.2rem;
    padding-block: 0.75rem;
    color: inherit;
    text-decoration: none;
  }
  .card:hover {
    border-color: var(--accent);
  }
  cite {
    color: var(--accent);
    font-style: normal;
  }
</style>
