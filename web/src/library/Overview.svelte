<!-- @component What a collection holds: its running stories, who and where it tells of, and what is missing from it. -->
<script lang="ts">
  import { answer, api } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import { colourOf } from "../components/entities";
  import Loaded from "../components/Loaded.svelte";
  import Ranking from "../components/Ranking.svelte";
  import { dated, shortened } from "../components/words";
  import { link } from "../state/router.svelte";
  import { scopeInAddress } from "../state/scope.svelte";
  import { session } from "../state/session.svelte";
  import Storylines from "./Storylines.svelte";
  import Unread from "./Unread.svelte";

  const KINDS = { person: "People", place: "Places", organization: "Organizations" };
  /** One count serves all kinds, so it must reach far enough down for each. */
  const [COUNTED, SHOWN, LATEST] = [500, 7, 5];
  const scope = scopeInAddress();
  const entities = new Loading((signal) => {
    void session.revision;
    return answer(api.GET("/api/entities", { params: { query: { ...scope, top: COUNTED } }, signal }));
  });
  const latest = new Loading((signal) => {
    void session.revision;
    return answer(api.GET("/api/documents", { params: { query: { ...scope, top: LATEST } }, signal }));
  });
</script>

<Unread collection={scope.collection} />
<div class="with-side">
  <div class="stack">
    <Storylines />
    <section aria-labelledby="latest">
      <h2 id="latest">Last added</h2>
      <Loaded from={latest}>
        {#snippet children({ items })}
          <ul class="plain">
            {#each items as { key, title, date } (key)}
              <li>
                <a href={link(`/documents/${key}`, { collection: scope.collection })}>{shortened(title)}</a>
                <span class="small muted">{date && dated(date)}</span>
              </li>
            {:else}
              <li class="muted">No document has a date in this range.</li>
            {/each}
          </ul>
        {/snippet}
      </Loaded>
    </section>
  </div>
  <div class="stack" aria-busy={entities.isPending}>
    <Loaded from={entities}>
      {#snippet children(all)}
        {#each Object.entries(KINDS) as [type, name] (type)}
          {const own = $derived(all.filter((entity) => entity.type === type).slice(0, SHOWN))}
          {#if own.length > 0}
            <section aria-label={name}>
              <div class="row">
                <h3 class="grow">{name}</h3>
                <a class="small" href={link("/entities", { type, collection: scope.collection })}>
                  All<span class="hidden"> {name.toLowerCase()}</span>
                </a>
              </div>
              <Ranking
                items={own.map(({ key, name, type, documents }) => ({
                  name,
                  href: link(`/entities/${key}`, { ...scope }),
                  count: documents,
                  colour: colourOf(type),
                }))}
              />
            </section>
          {/if}
        {/each}
        {#if all.length > 0}<span class="small muted">The numbers count documents.</span>{/if}
      {/snippet}
    </Loaded>
  </div>
</div>

<style>
  .stack {
    gap: 1.5rem;
  }
  h3 {
    margin: 0;
  }
  li {
    padding: 0.2rem 0;
  }
</style>
