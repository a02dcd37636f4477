<!-- @component An entity's sentences in the order of time. -->
<script lang="ts">
  import { answer, api, type Types } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import Loaded from "../components/Loaded.svelte";
  import More from "../components/More.svelte";
  import SaveTable from "../components/SaveTable.svelte";
  import Source from "../components/Source.svelte";
  import { spanOf } from "../components/words";
  import { address } from "../state/router.svelte";
  import { scopeInAddress } from "../state/scope.svelte";
  import { session } from "../state/session.svelte";
  import Doubt from "./Doubt.svelte";
  import Moment from "./Moment.svelte";
  import Period from "./Period.svelte";

  let { entity }: { entity: Types["LibraryEntity"] } = $props();
  const scope = scopeInAddress();
  const [key, top, isDated] = $derived([entity.key, address.top(15), address.get("dated") !== ""]);
  const episodes = new Loading((signal) => {
    void session.revision;
    const query = { key, ...scope, dated: isDated, top };
    return answer(api.GET("/api/entity/timeline", { params: { query }, signal }));
  });

  function row(episode: Types["Episode"]): Record<string, unknown> {
    const { date, inferred, dated_by_report, unsure, verbs, text, document } = episode;
    const source = { title: document.title, published: document.date, ...spanOf(episode) };
    return { date, text, verbs, inferred, dated_by_report, unsure, ...source };
  }
</script>

<section aria-label="Timeline" aria-busy={episodes.isPending}>
  <Period>
    <button aria-pressed={isDated} onclick={() => address.narrow({ dated: isDated ? "" : 1 })}>
      Only stated dates
    </button>
    <span class="grow"></span>
    <SaveTable name="{entity.name} - timeline" items={episodes.value?.items ?? []} {row} />
  </Period>
  <Loaded from={episodes}>
    {#snippet children(found)}
      <ol class="plain">
        {#each found.items as episode, at (at)}
          {const { date, inferred, dated_by_report, unsure, verbs, text, document } = $derived(episode)}
          {const hedge = $derived(dated_by_report ? "reported" : inferred ? "about" : "")}
          <Moment {date} {hedge} isUnsure={unsure}>
            <p class="prose">{text}</p>
            {#if unsure}<Doubt {entity} {episode} />{/if}
            <Source {document} of={{ ...episode, ...spanOf(episode) }}>
              {verbs.join(", ")} ·
            </Source>
          </Moment>
        {:else}
          <li class="muted">No event fits. The documents may only mention this name in passing.</li>
        {/each}
      </ol>
      <More of={found} />
    {/snippet}
  </Loaded>
</section>
