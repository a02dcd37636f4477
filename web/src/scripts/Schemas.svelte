<!-- @component A collection's schemas or the built-in ones, the best first. -->
<script lang="ts">
  import { answer, api } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import Loaded from "../components/Loaded.svelte";
  import More from "../components/More.svelte";
  import SearchField from "../components/SearchField.svelte";
  import { counted, spaced } from "../components/words";
  import { address, link } from "../state/router.svelte";
  import Diagram from "./Diagram.svelte";

  let { collection, general, isEmpty }: { collection: string; general: boolean; isEmpty: boolean } = $props();
  const words = $derived(address.get("q"));
  const top = $derived(address.top(12));
  const schemas = new Loading((signal) =>
    answer(api.GET("/api/scripts/schemas", { params: { query: { collection, general, words, top } }, signal })),
  );
</script>

<div class="row heading">
  <h2>Schemas</h2>
  {#if !isEmpty}<SearchField name="q" label="Find a verb or a role" />{/if}
</div>
{#if isEmpty}
  <p class="notice">
    A schema shows only where several documents tell the same kind of story, and these do not yet.
    <a href="/">Add more on one topic</a>, a hundred or so, and learn again.
  </p>
{:else}
  <Loaded from={schemas}>
    {#snippet children(found)}
      <ul class="plain" aria-label="Schemas">
        {#each found.items as diagram (diagram.number)}
          <li class="card">
            <div class="row">
              <h3 class="grow">
                <a href={link(`/scripts/${diagram.number}`, { collection, general: general ? "true" : "" })}>
                  {spaced(diagram.schema.seed)}
                </a>
              </h3>
              <span class="small muted">told in {counted(diagram.schema.documents, "document")}</span>
            </div>
            <Diagram {diagram} />
          </li>
        {:else}
          <li class="muted">No schema has that verb or role.</li>
        {/each}
      </ul>
      <More of={found} />
    {/snippet}
  </Loaded>
{/if}

<style>
  .heading {
    justify-content: space-between;
    margin-top: 1rem;
  }
  .heading :global(input) {
    max-width: 16rem;
  }
  h2,
  h3,
  p {
    margin: 0;
  }
  h3::first-letter {
    text-transform: uppercase;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(21rem, 100%), 1fr));
    gap: 0.75rem;
  }
  .card {
    position: relative;
    font-size: 0.9rem;
  }
  .card:hover {
    border-color: var(--accent);
  }
  .card .row {
    margin-bottom: 0.6rem;
  }
  h3 a {
    color: inherit;
    text-decoration: none;
  }
  h3 a::after {
    position: absolute;
    inset: 0;
    z-index: 1;
    content: "";
  }
</style>
