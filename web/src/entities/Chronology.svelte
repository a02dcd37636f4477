<!-- @component The main developments of a topic or a name in the order of time, each with all its sources. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { answer, api, messageOf, type Types } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import Loaded from "../components/Loaded.svelte";
  import More from "../components/More.svelte";
  import SaveTable from "../components/SaveTable.svelte";
  import Source from "../components/Source.svelte";
  import { cited, counted, dated } from "../components/words";
  import { address } from "../state/router.svelte";
  import { scopeInAddress } from "../state/scope.svelte";
  import { session } from "../state/session.svelte";
  import Moment from "./Moment.svelte";
  import Period from "./Period.svelte";

  const DISPUTES: Record<Types["DisagreementKind"], string> = {
    number: "Reports differ on a number",
    date: "Reports differ on the date",
    denial: "One report denies this",
  };
  interface Props {
    topic: string;
    /** The topic in words. */
    name: string;
    /** More tools. */
    children?: Snippet;
  }
  let { topic, name, children }: Props = $props();
  const scope = scopeInAddress();
  const top = $derived(address.top(15));
  const other = $derived(address.get("with") && `#${address.get("with")}`);
  const chronology = new Loading((signal) => {
    void session.revision;
    return answer(api.GET("/api/timeline", { params: { query: { topic, with: other, ...scope, top } }, signal }));
  });

  /** The source whose words the development has. */
  const wording = ({ text, sources }: Types["Development"]) => sources.find((it) => it.text === text) ?? sources[0];

  function row(development: Types["Development"]): Record<string, unknown> {
    const { date, dated_by_report, text, clarified, sources, disagreements } = development;
    const credit = (it: Types["Citation"]) => [it.title, it.outlet].filter(Boolean).join(", ") + cited(it, it);
    const disputes = disagreements.map((it) => it.versions.map((own) => `${own.value} (${credit(own.source)})`));
    const credits = { source: credit(wording(development)), all_sources: sources.map(credit) };
    return { date, dated_by_report, text, clarified, ...credits, disagreements: disputes.map((it) => it.join(" or ")) };
  }
</script>

{#snippet citation(source: Types["Citation"], remark: string)}
  <li>
    <p class="prose">
      {#if remark}<strong>{remark}:</strong>{/if}
      {source.text}
    </p>
    <Source document={source} of={source}>{source.outlet && `${source.outlet} ·`}</Source>
  </li>
{/snippet}

<section aria-label="Chronology" aria-busy={chronology.isPending}>
  <Period>
    {@render children?.()}
    <span class="grow"></span>
    <SaveTable name="{name} - chronology" items={chronology.value?.items ?? []} {row} />
  </Period>
  <Loaded from={chronology} meanwhile="Gathering the developments…">
    {#snippet children(found)}
      {#if found.notice}<p class="small muted">{messageOf(found.notice)}.</p>{/if}
      {#if found.items.length < found.total}
        <p class="small muted">
          These are the {found.items.length} weightiest of {counted(found.total, "development")}.
        </p>
      {/if}
      <ol class="plain">
        {#each found.items as development, at (at)}
          {const { date, dated_by_report, text, clarified, sources, disagreements } = $derived(development)}
          {const source = $derived(wording(development))}
          <Moment {date} hedge={dated_by_report ? "reported" : ""}>
            <p class="prose">{clarified ?? text}</p>
            <Source document={source} of={source}>{source.outlet && `${source.outlet} ·`}</Source>
            {#each disagreements as { kind, versions }, at (at)}
              <details class="small dispute">
                <summary>{DISPUTES[kind]}: {versions.map(({ value }) => dated(value)).join(" or ")}</summary>
                <ul class="plain">
                  {#each versions as { value, source }, at (at)}{@render citation(source, dated(value))}{/each}
                </ul>
              </details>
            {/each}
            {#if sources.length > 1}
              <details class="small">
                <summary class="muted">{sources.length} reports tell this</summary>
                <ul class="plain">
                  {#each sources as own, at (at)}{@render citation(own, at === 0 && own.date ? "First" : "")}{/each}
                </ul>
              </details>
            {/if}
          </Moment>
        {:else}
          <li class="muted">No development was found{other && " in which both take part"}.</li>
        {/each}
      </ol>
      <More of={found} />
    {/snippet}
  </Loaded>
</section>

<style>
  summary {
    padding-block: 0.15rem;
    cursor: pointer;
  }
  .dispute summary {
    color: var(--danger);
    font-weight: 600;
  }
  details li {
    padding: 0.3rem 0 0.3rem 1rem;
  }
  details .prose {
    font-size: 0.97rem;
  }
</style>
