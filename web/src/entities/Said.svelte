<!-- @component What an entity said, in its own words or as reported, the latest first. -->
<script lang="ts">
  import { answer, api, type Types } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import Loaded from "../components/Loaded.svelte";
  import More from "../components/More.svelte";
  import SaveTable from "../components/SaveTable.svelte";
  import Source from "../components/Source.svelte";
  import { shortened } from "../components/words";
  import { address } from "../state/router.svelte";
  import { scopeInAddress } from "../state/scope.svelte";
  import { session } from "../state/session.svelte";
  import Period from "./Period.svelte";

  let { entity }: { entity: Types["LibraryEntity"] } = $props();
  const scope = scopeInAddress();
  const [speaker, top, direct] = $derived([entity.key, address.top(15), address.get("direct") !== ""]);
  const said = new Loading((signal) => {
    void session.revision;
    return answer(api.GET("/api/quotes", { params: { query: { speaker, ...scope, direct, top } }, signal }));
  });

  function row({ heading, text, speaker, direct, sure, page, start, end }: Types["Saying"]) {
    return { date: heading.date, speaker, text, direct, sure, title: heading.title, page, start, end };
  }
</script>

<section aria-label="Said" aria-busy={said.isPending}>
  <Period>
    <button aria-pressed={direct} onclick={() => address.narrow({ direct: direct ? "" : 1 })}>Only own words</button>
    <span class="grow"></span>
    <SaveTable name="{entity.name} - said" items={said.value?.items ?? []} {row} />
  </Period>
  <Loaded from={said}>
    {#snippet children(found)}
      <ul class="plain passages">
        {#each found.items as saying, at (at)}
          <li class={{ unsure: !saying.sure }}>
            <p class="prose">{saying.text}</p>
            <Source document={saying.heading} of={saying}>
              {#if !saying.sure}<strong>Unsure who speaks</strong> ·{/if}
              {saying.direct ? "Own words" : "As reported"} ·
            </Source>
          </li>
        {:else}
          <li class="muted">No quote or reported speech of {shortened(entity.name)} was found.</li>
        {/each}
      </ul>
      <More of={found} />
    {/snippet}
  </Loaded>
</section>
