<!-- @component The user's points of interest. -->
<script lang="ts">
  import { answer, api, asUpload, type Types } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import Ask from "../components/Ask.svelte";
  import FileButton from "../components/FileButton.svelte";
  import Loaded from "../components/Loaded.svelte";
  import More from "../components/More.svelte";
  import SearchField from "../components/SearchField.svelte";
  import { counted, shortened } from "../components/words";
  import Map from "../map/Map.svelte";
  import PlaceField from "../map/PlaceField.svelte";
  import { address } from "../state/router.svelte";
  import { session } from "../state/session.svelte";

  const FIRST = 300;
  const points = new Loading(() => answer(api.GET("/api/points")), { isLasting: true });
  const filter = $derived(address.get("q"));
  const top = $derived(address.top(FIRST));
  const matching = $derived(
    (points.value ?? []).filter(({ place }) => place.name.toLowerCase().includes(filter.toLowerCase())),
  );
  const listed = $derived(matching.slice(0, top));
  const markers = $derived(listed.map(({ place }) => ({ ...place, label: place.name })));
  /** The place in the dialog, which is closed while this is undefined. */
  let edited = $state.raw<Types["Place"] | null>();
  /** The name of the point that is being moved. */
  let moved = $state("");
  let doomed = $state<string>();
  let problems = $state.raw<string[]>([]);

  async function importFile(file: File): Promise<void> {
    const done = await answer(
      api.POST("/api/points/import", { params: { query: { name: file.name } }, ...asUpload(file) }),
    );
    problems = done.problems;
    points.reload();
    if (done.added > 0) session.tell(`Added ${counted(done.added, "point")} of interest.`);
  }

  async function remove(): Promise<void> {
    await answer(api.POST("/api/points/remove", { body: [doomed!] }));
    points.reload();
  }

  async function keep(): Promise<void> {
    await answer(api.POST("/api/points/add", { body: edited! }));
    points.reload();
  }
</script>

<div class="stack">
  <div class="row">
    <p class="muted">Landmarks that the map does not know. Tours stop at those that your documents name.</p>
    <FileButton accept=".csv,.tsv,.geojson,.json" onfiles={([file]) => session.attempt(() => importFile(file))}>
      Import CSV or GeoJSON
    </FileButton>
    <button onclick={() => ([edited, moved] = [null, ""])}>Add a point</button>
  </div>
  {#if problems.length > 0}
    <div class="notice problem" role="alert">
      Left out: {problems.length}
      <ul>
        {#each problems.slice(0, 20) as problem, at (at)}<li>{problem}</li>{/each}
      </ul>
    </div>
  {/if}
  <Loaded from={points}>
    {#snippet children(all)}
      {#if all.length === 0}
        <p class="muted empty">
          None yet. A table needs the columns name, latitude and longitude, and may have aliases and description.
        </p>
      {:else}
        <Map {markers} />
        <SearchField name="q" label="Filter by name" />
        <ul class="plain points">
          {#each listed as { place, description } (place.name)}
            <li class="row">
              <span class="grow"><strong>{place.name}</strong> <span class="muted small">{description}</span></span>
              <button
                class="quiet small"
                aria-label="Move {place.name}"
                onclick={() => ([edited, moved] = [place, place.name])}
              >
                Move
              </button>
              <button class="quiet small danger" aria-label="Remove {place.name}" onclick={() => (doomed = place.name)}>
                Remove
              </button>
            </li>
          {/each}
        </ul>
        <More of={{ items: listed, total: matching.length }} />
      {/if}
    {/snippet}
  </Loaded>
</div>

{#if edited !== undefined}
  <Ask
    title="Point of interest"
    verb="Keep this point"
    subject={moved}
    bind:typed={edited}
    isReady={Boolean(edited?.name.trim())}
    action={keep}
    onclose={() => (edited = undefined)}
  >
    <PlaceField name="point {moved}" place={edited} around={markers} onchange={(place) => (edited = place)} />
  </Ask>
{:else if doomed !== undefined}
  <Ask title="Remove {shortened(doomed)}?" verb="Remove" action={remove} onclose={() => (doomed = undefined)}>
    <p>Stories that stop there keep their place.</p>
  </Ask>
{/if}

<style>
  .stack {
    --map-height: 24rem;
  }
  .row p {
    flex: 1 1 20rem;
    margin: 0;
  }
  .points li {
    padding: 0.3rem 0;
    border-bottom: 1px solid var(--line);
  }
</style>
