<!-- @component Passages for the story: those that a search finds, or else those that could follow the step. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { answer, api, type Types } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import { pause } from "../api/pause";
  import Loaded from "../components/Loaded.svelte";
  import SearchField from "../components/SearchField.svelte";
  import ToneOptions from "../components/ToneOptions.svelte";
  import { shortened } from "../components/words";
  import { address } from "../state/router.svelte";
  import { addStep, quote, stepOf, type Step } from "../stories/steps";
  import type { Draft } from "./draft.svelte";
  import Quotation from "../stories/Quotation.svelte";

  let props: { draft: Draft; step?: Step; select: (id: string) => void; isShown: boolean } = $props();
  const { draft, step, select, isShown } = $derived(props);

  type Group = { relation: Types["Relation"] | "found"; hits: Types["Hit"][] };
  const HEADINGS: Record<Group["relation"], string> = {
    found: "Found",
    temporal: "Before and after",
    contingency: "Causes and results",
    comparison: "Contrasts",
    expansion: "More on this",
    none: "Others",
  };
  const DIRECTIONS = { before: "earlier", after: "later", cause: "a cause", result: "a result" };

  const topic = $derived(address.get("find").trim());
  const tone = $derived((address.get("tone") || undefined) as Types["AskedTone"] | undefined);
  /** What suggestions depend on, so that moving a step does not ask again. */
  const basis = $derived(
    JSON.stringify(topic ? [] : [step?.id, step?.title, step?.text, step?.passages, draft.story.title]),
  );

  const groups = new Loading(async (signal): Promise<Group[]> => {
    const [body, , isWanted] = [{ topic, tone, top: 15 }, basis, isShown];
    const { story, id } = untrack(() => ({ story: draft.story, id: step?.id }));
    if (!isWanted) return [];
    await pause(body.topic ? 50 : 350, signal);
    if (!body.topic && id) return answer(api.POST("/api/stories/suggest", { body: { story, step: id }, signal }));
    body.topic ||= story.title.trim();
    const hits = body.topic ? await answer(api.POST("/api/stories/find", { body, signal })) : [];
    return hits.length > 0 ? [{ relation: "found", hits }] : [];
  });

  function isTold({ document, start, end }: Types["Hit"]): boolean {
    const passages = draft.story.steps.flatMap((own) => own.passages);
    return passages.some((own) => own.document === document && own.start < end && start < own.end);
  }

  function take(hit: Types["Hit"], kind: Types["BranchKind"]): void {
    const id = draft.edit((story) => {
      const id = addStep(story, step?.id, kind);
      quote(stepOf(story, id)!, hit);
      return id;
    });
    // After a branch, the storyline goes on from where it was.
    if (kind === "next") select(id);
    results.focus({ preventScroll: true });
  }
  let results: HTMLElement;
</script>

<div class="stack">
  <search class="row">
    <SearchField name="find" label="Search the library" />
  </search>
  {#if topic}
    <div class="row small">
      <select
        aria-label="Tone"
        value={tone ?? ""}
        onchange={({ currentTarget }) => address.set({ tone: currentTarget.value })}
      >
        <option value="">Any tone</option>
        <ToneOptions />
      </select>
      {#if step}<button onclick={() => address.set({ find: "" })}>Suggestions</button>{/if}
    </div>
  {/if}
  <div class="row small muted" role="status">
    <span class="grow">
      {#if step}{topic ? "Add after" : "Suggestions to follow"} <strong>{shortened(draft.heading(step))}</strong>
      {:else}Choose a passage to start with.{/if}
    </span>
    {#if groups.isPending && groups.value}<span>Looking…</span>{/if}
  </div>
  <div class="stack results" aria-busy={groups.isPending} tabindex="-1" bind:this={results}>
    <Loaded from={groups}>
      {#snippet children(found)}
        {#each found as { relation, hits } (relation)}
          <h2 class={{ hidden: relation === "found" }}>{HEADINGS[relation]}</h2>
          <ul class="plain stack" aria-label={HEADINGS[relation]}>
            {#each hits as hit, at (at)}
              {const direction = $derived(relation !== "found" && hit.relation?.direction)}
              <Quotation passage={hit}>
                {#if isTold(hit)}
                  <span class="tag">✓ In the story</span>
                {:else if step}
                  <button onclick={() => take(hit, "next")}>Next step</button>
                  <button onclick={() => take(hit, relation === "comparison" ? "view" : "deeper")}>Branch</button>
                  <button onclick={() => draft.editStep(step.id, (own) => quote(own, hit))}>This step</button>
                {:else}
                  <button onclick={() => take(hit, "next")}>Start with this</button>
                {/if}
                {#if direction}<span class="tag">{DIRECTIONS[direction]}</span>{/if}
              </Quotation>
            {/each}
          </ul>
        {:else}
          {#if !groups.isPending}
            <p class="muted">
              The library has nothing {topic ? "on this" : "to suggest"}. Search for a name, a claim or a question, or
              <a href="/">add documents</a>.
            </p>
          {/if}
        {/each}
      {/snippet}
    </Loaded>
  </div>
</div>

<style>
  h2 {
    margin: 0.4rem 0 -0.2rem;
    color: var(--accent);
    font: 600 0.78rem var(--sans);
    letter-spacing: 0.06em;
    text-transform: uppercase;
  }
  ul {
    gap: 0.5rem;
  }
  select,
  select + button {
    padding-block: 0.2rem;
  }
  .results {
    outline: none;
  }
</style>
