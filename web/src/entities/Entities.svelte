<!-- @component The people, places and other named things of the library. -->
<script lang="ts">
  import { answer, api, type Types } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import CollectionSelect from "../components/CollectionSelect.svelte";
  import { colourOf } from "../components/entities";
  import Loaded from "../components/Loaded.svelte";
  import More from "../components/More.svelte";
  import SearchField from "../components/SearchField.svelte";
  import { counted, shortened } from "../components/words";
  import Map from "../map/Map.svelte";
  import { loadContents } from "../state/contents.svelte";
  import { address, link } from "../state/router.svelte";
  import { session } from "../state/session.svelte";
  import { markersOf } from "./markers";

  const TYPES = { "": "All", person: "People", place: "Places", organization: "Organizations", event: "Events" };
  const contents = loadContents();
  const type = $derived((address.get("type") || undefined) as Types["EntityType"] | undefined);
  const top = $derived(address.top(60));
  const list = new Loading((signal) => {
    void session.revision;
    const query = { name: address.get("q"), type, collection: address.get("collection"), top };
    return answer(api.GET("/api/entities", { params: { query }, signal }));
  });
  const markers = $derived(type === "place" ? markersOf(list.value ?? []) : []);
</script>

<svelte:head><title>People and places · Taleweft</title></svelte:head>

<div class="page stack">
  <div class="row">
    <h1 class="grow">People and places</h1>
    <a class="button" href={link("/review", { collection: address.get("collection") })}>Review the cast</a>
  </div>
  <search class="row">
    <SearchField name="q" label="Find a name" />
    <CollectionSelect collections={contents.value?.collections ?? []} />
    <div class="row" role="group" aria-label="Kind">
      {#each Object.entries(TYPES) as [own, name] (own)}
        <button aria-pressed={(type ?? "") === own} onclick={() => address.narrow({ type: own })}>{name}</button>
      {/each}
    </div>
  </search>
  {#if markers.length > 0}<Map {markers} />{/if}
  <Loaded from={list}>
    {#snippet children(entities)}
      {#if contents.value?.documents === 0}
        <p class="empty muted">Whoever your documents name will be here. <a href="/">Add some documents</a> first.</p>
      {:else if entities.length === 0}
        <p class="empty muted">The documents have no such name.</p>
      {/if}
      <ul class="plain" aria-label="Entities">
        {#each entities as entity (entity.key)}
          <li>
            <a
              class="card"
              href={link(`/entities/${entity.key}`, { collection: address.get("collection") })}
              style:--colour={colourOf(entity.type)}
            >
              <strong class="prose">{shortened(entity.name)}</strong>
              <span class="small muted">
                <span class="type">{entity.type}</span> · {counted(entity.documents, "document")}
              </span>
            </a>
          </li>
        {/each}
      </ul>
      {#if entities.length >= top}<More of={{ items: entities, total: Infinity }} />{/if}
    {/snippet}
  </Loaded>
</div>

<style>
  h1 {
    flex-basis: 14rem;
    margin: 0;
  }
  search :global(input) {
    flex-basis: 14rem;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(15rem, 100%), 1fr));
    gap: 0.6rem;
  }
  .card {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    height: 100%;
    padding: 0.6rem 0.9rem;
    color: inherit;
    text-decoration: none;
  }
  .card:hover {
    border-color: var(--colour);
  }
  .type {
    color: var(--colour);
    font-weight: 600;
    text-transform: capitalize;
  }
  @media (max-width: 45rem) {
    [role="group"] {
      gap: 0.25rem;
      font-size: 0.82rem;
    }
    [role="group"] button {
      padding-inline: 0.55rem;
    }
  }
</style>
