<!-- @component The largest running stories along one axis of time. The one that is open lives in the address. -->
<script lang="ts">
  import { answer, api, type Types } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import EntityChip from "../components/EntityChip.svelte";
  import Loaded from "../components/Loaded.svelte";
  import More from "../components/More.svelte";
  import SaveTable from "../components/SaveTable.svelte";
  import { axisOver } from "../components/time";
  import { counted, dated, shortened } from "../components/words";
  import { address, link } from "../state/router.svelte";
  import { scopeInAddress } from "../state/scope.svelte";
  import { session } from "../state/session.svelte";

  const scope = scopeInAddress();
  const top = $derived(address.top(10));
  const found = new Loading((signal) => {
    void session.revision;
    return answer(api.GET("/api/storylines", { params: { query: { ...scope, top } }, signal }));
  });
  const ends = (it: Types["Storyline"]): string[] => [...new Set([it.since, it.until])].filter((date) => date !== null);
  const axis = $derived(axisOver(found.value?.items.flatMap(ends) ?? []));
  const percent = (share: number): string => `${100 * share}%`;

  function row({ title, since, until, actors, documents }: Types["Storyline"]): Record<string, unknown> {
    const [names, titles] = [actors.map(({ name }) => name), documents.map(({ title }) => title)];
    return { title, since, until, actors: names, documents: documents.length, titles };
  }
</script>

<section aria-labelledby="storylines" aria-busy={found.isPending}>
  <div class="row">
    <h2 id="storylines" class="grow">Storylines</h2>
    <SaveTable name="storylines" items={found.value?.items ?? []} {row} />
  </div>
  <Loaded from={found} meanwhile="Grouping the documents into running stories…">
    {#snippet children({ items, total, documents, alone })}
      <p class="small muted">
        {#if total === 0}No two documents seem to tell of the same events.
        {:else}{counted(documents - alone, "document")} tell {counted(total, "running story", "running stories")}, the
          largest first.{/if}
      </p>
      {#if axis.marks.length > 0}
        <div class="axis small muted" aria-hidden="true">
          {#each axis.marks as { at, label } (at)}<span style:left={percent(at)}>{label}</span>{/each}
        </div>
      {/if}
      <ul class="plain">
        {#each items as storyline (storyline.documents[0].key)}
          {const { title, actors, documents, topic, since, until } = $derived(storyline)}
          {const id = $derived(String(documents[0].key))}
          {const isOpen = $derived(address.get("open") === id)}
          <li>
            <button class="quiet" aria-expanded={isOpen} onclick={() => address.set({ open: isOpen ? "" : id })}>
              <strong class="prose">{shortened(title)}</strong>
              <span class="small muted">
                {[counted(documents.length, "document"), dated(ends(storyline).join("/"))].filter(Boolean).join(" · ")}
              </span>
              {#if since && until}
                <span class="track" aria-hidden="true">
                  {#each axis.marks as { at } (at)}<i style:left={percent(at)}></i>{/each}
                  <span style:left={percent(axis.at(since))} style:right={percent(1 - axis.at(until))}></span>
                  {#each new Set(documents.flatMap(({ date }) => date ?? [])) as date (date)}
                    <b style:left={percent(axis.at(date))}></b>
                  {/each}
                </span>
              {/if}
            </button>
            {#if isOpen}
              <div class="stack open">
                <div class="row small">
                  <a class="button" href={link("/chronology", { topic, collection: scope.collection })}>Chronology</a>
                  <a class="button" href={link("/play", { topic, collection: scope.collection })}>Tell the story</a>
                  {#each actors as entity (entity.key)}<EntityChip {entity} />{/each}
                </div>
                <ul class="plain documents" aria-label="Its documents">
                  {#each documents as { key, title, date } (key)}
                    <li>
                      <span class="small muted">{date && dated(date)}</span>
                      <a href={link(`/documents/${key}`, { collection: scope.collection })}>{shortened(title)}</a>
                    </li>
                  {/each}
                </ul>
              </div>
            {/if}
          </li>
        {/each}
      </ul>
      <More of={{ items, total }} />
    {/snippet}
  </Loaded>
</section>

<style>
  h2 {
    margin: 0;
  }
  p {
    margin: 0.2rem 0 0.5rem;
  }
  .axis {
    position: sticky;
    top: var(--header);
    z-index: 1;
    height: 1.5rem;
    border-inline: 0.5rem solid transparent;
    background: var(--paper);
  }
  .axis span {
    position: absolute;
    font-size: 0.75rem;
    line-height: 1.5rem;
    white-space: nowrap;
    translate: -50%;
  }
  section > ul > li {
    border-top: 1px solid var(--line);
  }
  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0;
    width: 100%;
    padding: 0.5rem;
    border: 0;
    font-weight: 400;
    text-align: left;
  }
  strong {
    font-weight: 600;
    line-height: 1.3;
  }
  .track {
    position: relative;
    height: 0.9rem;
    margin-top: 0.2rem;
  }
  .track > * {
    position: absolute;
  }
  .track i {
    height: 100%;
    border-left: 1px solid var(--line);
  }
  .track span {
    top: calc(50% - 1px);
    border-top: 2px solid var(--accent);
    opacity: 0.4;
  }
  .track b {
    top: 50%;
    width: 0.5rem;
    height: 0.5rem;
    border-radius: 50%;
    background: var(--accent);
    opacity: 0.8;
    translate: -50% -50%;
  }
  .open {
    padding: 0.25rem 0.5rem 1rem;
  }
  .documents {
    max-height: 21rem;
    overflow-y: auto;
  }
  .documents li {
    display: grid;
    grid-template-columns: 6rem minmax(0, 1fr);
    align-items: baseline;
    padding: 0.2rem 0;
  }
</style>
