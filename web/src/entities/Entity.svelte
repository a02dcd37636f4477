<!-- @component One entity across the library: its timeline, its map, its companions and its documents. -->
<script lang="ts">
  import { answer, api } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import { colourOf } from "../components/entities";
  import EntityChip from "../components/EntityChip.svelte";
  import Loaded from "../components/Loaded.svelte";
  import More from "../components/More.svelte";
  import Ranking from "../components/Ranking.svelte";
  import Tabs from "../components/Tabs.svelte";
  import Traits from "../components/Traits.svelte";
  import { brief, counted, shortened } from "../components/words";
  import Map from "../map/Map.svelte";
  import { address, link } from "../state/router.svelte";
  import { session } from "../state/session.svelte";
  import Chronology from "./Chronology.svelte";
  import Claims from "./Claims.svelte";
  import EntityCorrections from "./EntityCorrections.svelte";
  import { markersOf } from "./markers";
  import Said from "./Said.svelte";
  import Timeline from "./Timeline.svelte";

  const PARTS = { "": "Chronology", sentences: "Every sentence", said: "Said", claims: "Claimed by others" };
  const COMPANIONS = 10;
  let { id }: { id: string } = $props();
  const part = $derived(address.get("show"));
  const top = $derived(address.top(8, "documents"));
  const profile = new Loading(
    (signal) => {
      void session.revision;
      return answer(api.GET("/api/entity", { params: { query: { key: Number(id), top } }, signal }));
    },
    { isLasting: true },
  );
</script>

<svelte:head><title>{profile.value?.entity.name ?? "People and places"} · Taleweft</title></svelte:head>

<div class="page">
  <Loaded from={profile}>
    {#snippet children(found)}
      {const { entity, names, documents, companions, places } = $derived(found)}
      {const others = $derived(names.filter((name) => name !== entity.name).slice(0, 6))}
      {const own = $derived(markersOf([entity]).map((marker) => ({ ...marker, isCurrent: true })))}
      {const markers = $derived([...own, ...markersOf(places.map((place) => place.entity))])}
      <header class="row">
        <div class="grow">
          <h1>{shortened(entity.name)}</h1>
          <span class="muted">
            <span class="type" style:color={colourOf(entity.type)}>{entity.type}</span>
            · {counted(entity.mentions, "mention")} in {counted(entity.documents, "document")}
          </span>
        </div>
        <a class="button small" href={link("/play", { topic: entity.name })}>Tell the story</a>
        <EntityCorrections {entity} {names} />
      </header>
      <div class="with-side">
        <div>
          <Tabs parts={PARTS} />
          {#if part === "said"}<Said {entity} />
          {:else if part === "claims"}<Claims {entity} />
          {:else if part === "sentences"}<Timeline {entity} />
          {:else}
            <Chronology topic="#{entity.key}" name={entity.name}>
              <select
                aria-label="Together with"
                bind:value={() => address.get("with"), (key) => address.narrow({ with: key })}
              >
                <option value="">With anyone</option>
                {#each companions as { entity: { key, name } } (key)}<option value={String(key)}>
                    With {brief(name)}
                  </option>{/each}
                {#if address.get("with") && !companions.some((it) => String(it.entity.key) === address.get("with"))}
                  <option value={address.get("with")}>With another</option>
                {/if}
              </select>
            </Chronology>
          {/if}
        </div>
        <div class="stack side">
          <section aria-label="Profile">
            <h2>Profile</h2>
            {#if others.length > 0}<p class="small">
                Also named {others.map((name) => shortened(name)).join(", ")}
              </p>{/if}
            <Traits of={found} />
          </section>
          {#if places.length + markers.length > 0}
            <section class="stack" aria-label="Places">
              <h2>Places</h2>
              {#if markers.length > 0}<Map {markers} />{/if}
              <div class="row small">
                {#each places.slice(0, COMPANIONS) as place (place.entity.key)}
                  <EntityChip entity={place.entity} note={String(place.sentences)} />
                {/each}
              </div>
            </section>
          {/if}
          <section aria-label="Deals with">
            <h2>Deals with</h2>
            <Ranking
              items={companions.slice(0, COMPANIONS).map(({ entity: { key, name, type }, sentences }) => ({
                name,
                href: `/entities/${key}`,
                count: sentences,
                colour: colourOf(type),
              }))}
            />
            <span class="small muted">
              {companions.length > 0 ? "The numbers count shared sentences." : "No sentence names anyone else too."}
            </span>
          </section>
          <section aria-label="Documents">
            <h2>Documents</h2>
            <ul class="plain">
              {#each documents.items as { document, entity: actor, mentions, sentence } (`${document.key} ${actor}`)}
                <li>
                  <a class="grow" href={link(`/documents/${document.key}`, { sentence, tab: "actors", actor })}>
                    {shortened(document.title)}
                  </a>
                  <span class="small muted">{counted(mentions, "mention")}</span>
                </li>
              {/each}
            </ul>
            <More of={documents} name="documents" />
          </section>
        </div>
      </div>
    {/snippet}
  </Loaded>
</div>

<style>
  header {
    margin-bottom: 1.5rem;
    padding-bottom: 1rem;
    border-bottom: 1px solid var(--line);
  }
  header .grow {
    flex-basis: 18rem;
  }
  h1 {
    margin: 0 0 0.15rem;
  }
  .type {
    font-weight: 600;
    text-transform: capitalize;
  }
  .with-side {
    --side: 21rem;
  }
  .side {
    --map-height: 17rem;
    gap: 1.75rem;
  }
  .stack > h2 {
    margin: 0;
  }
  section > p {
    margin: 0 0 0.4rem;
  }
  li {
    display: flex;
    align-items: baseline;
    gap: 0.75rem;
    padding: 0.3rem 0;
  }
  li a:not(:hover) {
    color: inherit;
    text-decoration: none;
  }
</style>
