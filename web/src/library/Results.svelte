<!-- @component The entities and passages that a search finds. -->
<script lang="ts">
  import { answer, api, messageOf, type Types } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import EntityChip from "../components/EntityChip.svelte";
  import Loaded from "../components/Loaded.svelte";
  import Marked from "../components/Marked.svelte";
  import More from "../components/More.svelte";
  import SaveTable from "../components/SaveTable.svelte";
  import Source from "../components/Source.svelte";
  import { counted, shortened } from "../components/words";
  import Quotation from "../stories/Quotation.svelte";
  import { address, link } from "../state/router.svelte";
  import { scopeInAddress } from "../state/scope.svelte";
  import { session } from "../state/session.svelte";
  import Gallery from "./Gallery.svelte";
  import { queryInAddress } from "./query";
  import Tallies from "./Tallies.svelte";

  const [FIRST, MOST] = [12, 1000];
  const FILLERS = "a an and are as at by did do for how in is it of on or s the to was who why".split(" ");
  /** As text, so that nothing is asked again while it stays the same. */
  const query = $derived(JSON.stringify(queryInAddress()));
  const { topic = "", exact, pictures } = $derived(queryInAddress());
  const scope = scopeInAddress();
  const top = $derived(Math.min(exact ? Infinity : MOST, address.top(FIRST)));
  const found = new Loading((signal) => {
    void session.revision;
    return answer(api.POST("/api/library/search", { body: { ...JSON.parse(query), top }, signal }));
  });

  function row({ document, hit }: Types["FoundPassage"]): Record<string, unknown> {
    const { text, answer, page, timecode, start, end, credit } = hit;
    const source = { title: document.title, date: document.date, author: credit.author, outlet: credit.outlet };
    const url = /^https?:/.test(credit.source ?? "") ? credit.source : null;
    return { text, ...(found.value?.answered && { answer: answer?.text }), ...source, page, timecode, url, start, end };
  }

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

<div class={{ "with-side": exact, alone: !exact && !pictures }}>
  <div class="stack">
    <Loaded from={found} meanwhile="Searching…">
      {#snippet children({ entities, passages, total, answered, did_you_mean, notice })}
        {#if did_you_mean}
          <p>Did you mean <a href={address.narrowed({ q: did_you_mean })}>{shortened(did_you_mean)}</a>?</p>
        {/if}
        {#if answered === false}
          <p class="notice" role="status">
            <strong>No answer was found.</strong>
            {passages.length > 0 ? "These passages are only related to the question." : ""}
          </p>
        {/if}
        <div class="row small">
          {#each entities as entity (entity.key)}<EntityChip
              {entity}
              note={counted(entity.documents, "document")}
            />{/each}
          <p class={total === null ? "hidden" : "muted"} role="status">
            {counted(total ?? passages.length, address.get("once") ? "document" : "passage")} found
          </p>
          <span class="grow"></span>
          {#if !exact && answered === null && passages.length > 0}
            <a class="button slim" href={link("/chronology", { topic, ...scope })}>Chronology</a>
          {/if}
          <SaveTable name={topic} items={passages} {row} />
        </div>
        {#if notice}<p class="muted">{messageOf(notice)}.</p>{/if}
        {#if passages.length === 0 && total === null}
          <p class="empty muted">Nothing here tells of “{shortened(topic)}”. Try other words, or fewer filters.</p>
        {/if}
        {#if pictures}
          <Gallery
            photos={passages.map(({ document, hit }) => ({ ...document, picture: hit.picture, caption: hit.text }))}
          />
        {:else}
          <ul class="plain stack" aria-label="Passages" aria-busy={found.isPending}>
            {#each passages as { document, hit } (`${document.key} ${hit.start}`)}
              <li class="card">
                {#if hit.answer}<strong class="answer">{hit.answer.text}</strong>{/if}
                <p class="prose"><Marked text={hit.text} start={hit.start} marks={marks(hit)} /></p>
                <Source {document} of={hit} />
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
        {/if}
        {#if total !== null}<More of={{ items: passages, total }} />
        {:else if passages.length >= top && top < MOST}<More of={{ items: passages, total: Infinity }} />{/if}
      {/snippet}
    </Loaded>
  </div>
  {#if exact}<Tallies {query} />{/if}
</div>

<style>
  ul {
    gap: 0.5rem;
  }
  p:not(.empty) {
    margin: 0;
  }
  ul[aria-busy="true"] {
    opacity: 0.6;
    transition: opacity 0.2s 0.3s;
  }
  .alone {
    max-width: 54rem;
  }
  summary {
    padding-block: 0.3rem;
    color: var(--muted);
    cursor: pointer;
  }
  .card {
    padding-block: 0.75rem;
  }
  .answer {
    font: 600 1.3rem var(--serif);
  }
</style>
