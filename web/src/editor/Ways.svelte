<!-- @component A step's branches, and its links to other stories. -->
<script lang="ts">
  import type { Types } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import { shortened } from "../components/words";
  import { listStories } from "../stories/saving";
  import { BRANCH_KINDS, connect, stepOf, type Step } from "../stories/steps";
  import type { Draft } from "./draft.svelte";

  let { draft, step }: { draft: Draft; step: Step } = $props();
  /** A step or a story, by the first letter and then its id. */
  let target = $state("");

  const stories = new Loading(listStories);
  const edit = (change: (step: Step) => unknown, field?: string): void => draft.editStep(step.id, change, field);
  const freeSteps = $derived(
    draft.story.steps.filter(({ id }) => id !== step.id && !step.branches.some(({ to }) => to === id)),
  );
  const freeStories = $derived(
    (stories.value ?? []).filter(({ id }) => id !== draft.id && !step.links.some(({ story }) => story === id)),
  );

  function add(): void {
    const id = target.slice(1);
    if (target.startsWith("b")) draft.edit((story) => connect(story, step.id, id));
    else edit((own) => own.links.push({ story: id, label: "" }));
    target = "";
  }
</script>

<div class="field">
  <span>Leads to</span>
  <ul class="plain stack" aria-label="Leads to">
    {#each step.branches as branch, at (at)}
      {const heading = $derived(draft.heading(stepOf(draft.story, branch.to)))}
      <li>
        <strong>{shortened(heading)}</strong>
        <button
          class="quiet"
          aria-label="Remove the branch to {heading}"
          onclick={() => edit((own) => own.branches.splice(at, 1))}
        >
          ✕
        </button>
        <div class="row small">
          <select
            aria-label="Kind of the branch to {heading}"
            value={branch.kind}
            onchange={({ currentTarget }) =>
              edit((own) => (own.branches[at].kind = currentTarget.value as Types["BranchKind"]))}
          >
            {#each Object.entries(BRANCH_KINDS) as [kind, name] (kind)}<option value={kind}>{name}</option>{/each}
          </select>
          <input
            class="grow"
            aria-label="Button for {heading}"
            placeholder="Words on its button"
            value={branch.label}
            oninput={({ currentTarget }) =>
              edit((own) => (own.branches[at].label = currentTarget.value), `branch ${at}`)}
          />
        </div>
      </li>
    {/each}
    {#each step.links as link, at (at)}
      {const story = $derived(stories.value?.find(({ id }) => id === link.story))}
      {const title = $derived(story?.title ?? link.story)}
      <li>
        <span>
          <strong>{shortened(title)}</strong>
          <span class="tag">
            {story?.published ? "story" : story ? "draft: hidden from visitors" : "not in the library"}
          </span>
        </span>
        <button
          class="quiet"
          aria-label="Remove the link to {title}"
          onclick={() => edit((own) => own.links.splice(at, 1))}
        >
          ✕
        </button>
        <div class="row small">
          <input
            class="grow"
            aria-label="Button for {title}"
            placeholder="Words on its button"
            value={link.label}
            oninput={({ currentTarget }) => edit((own) => (own.links[at].label = currentTarget.value), `link ${at}`)}
          />
        </div>
      </li>
    {/each}
  </ul>
  <div class="row small">
    <select class="grow" aria-label="Another step or story" bind:value={target}>
      <option value="">Another step or story…</option>
      <optgroup label="Steps">
        {#each freeSteps as other (other.id)}<option value="b{other.id}">
            {shortened(draft.heading(other))}
          </option>{/each}
      </optgroup>
      <optgroup label="Other stories">
        {#each freeStories as other (other.id)}<option value="l{other.id}">{shortened(other.title)}</option>{/each}
      </optgroup>
    </select>
    <button disabled={!target} onclick={add}>Connect</button>
  </div>
</div>

<style>
  ul {
    gap: 0;
  }
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    margin-bottom: 0.6rem;
    padding-left: 0.6rem;
    border-left: 2px solid var(--line);
  }
  strong {
    font-family: var(--serif);
  }
  li .row {
    grid-column: 1 / -1;
  }
  .quiet {
    padding: 0.1rem 0.45rem;
  }
</style>
