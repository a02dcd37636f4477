<!-- @component What others claim of an entity, with who claims it and how, the latest first. -->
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
  const [key, top] = $derived([entity.key, address.top(15)]);
  const claims = new Loading((signal) => {
    void session.revision;
    return answer(api.GET("/api/entity/claims", { params: { query: { key, side: "about", ...scope, top } }, signal }));
  });

  function row({ document, source, stance, verbs, text, unsure, start, end }: Types["Claim"]) {
    return { date: document.date, source, stance, verbs, text, unsure, title: document.title, start, end };
  }
</script>

<section aria-label="Claims" aria-busy={claims.isPending}>
  <Period>
    <span class="grow"></span>
    <SaveTable name="{entity.name} - claims" items={claims.value?.items ?? []} {row} />
  </Period>
  <Loaded from={claims}>
    {#snippet children(found)}
      <ul class="plain passages">
        {#each found.items as claim, at (at)}
          <li class={{ unsure: claim.unsure }}>
            <span class="small">
              <strong class="stance">{claim.stance}</strong>
              · {claim.source ? `source: ${shortened(claim.source)}` : "no source is named"}
            </span>
            <p class="prose">{claim.text}</p>
            <Source document={claim.document} of={claim}>
              {#if claim.unsure}<strong>Unsure who is meant</strong> ·{/if}
            </Source>
          </li>
        {:else}
          <li class="muted">No claim by others about {shortened(entity.name)} was found.</li>
        {/each}
      </ul>
      <More of={found} />
    {/snippet}
  </Loaded>
</section>

<style>
  .stance {
    text-transform: capitalize;
  }
</style>
