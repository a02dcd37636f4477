<!-- @component The story's title, and what is done to the story as a whole. -->
<script lang="ts">
  import { Attempt } from "../api/attempt.svelte";
  import Unsaved from "../components/Unsaved.svelte";
  import { brief, counted } from "../components/words";
  import { address, go, link } from "../state/router.svelte";
  import { session } from "../state/session.svelte";
  import { stepOf, type Step } from "../stories/steps";
  import type { Draft } from "./draft.svelte";
  import Exports from "./Exports.svelte";

  let { draft, step }: { draft: Draft; step?: Step } = $props();
  let isExporting = $state(false);
  const player = $derived(`/play/${encodeURIComponent(draft.id)}`);

  const publishing = new Attempt();
  const status = $derived.by(() => {
    if (draft.isStuck) return "Not saved";
    return draft.isTypingDate ? "Date not saved yet" : draft.isSaved ? "Saved" : "Saving…";
  });
  /** The step's own field says it while it is shown. */
  const refused = $derived(draft.refusedDate?.step === step?.id ? undefined : draft.refusedDate);

  async function preview(): Promise<void> {
    await draft.save();
    if (draft.isSaved) go(link(player, { step: step?.id }));
  }

  async function publish(published: boolean): Promise<void> {
    const left =
      draft.cutOff.length > 0 ? `, without ${counted(draft.cutOff.length, "step")} that no way leads to` : "";
    if (await draft.publish(published))
      session.tell(published ? `Published at ${location.origin}${player}${left}` : "It is a draft again.");
    else session.tell(`The story could not be ${published ? "published" : "withdrawn"}. Try again in a moment.`, true);
  }

  function choose(id: string): void {
    address.set({ step: id, pane: "step" });
    isExporting = false;
  }
</script>

<div class="toolbar">
  <h1 class="hidden">Story editor</h1>
  <div class="name">
    <input
      aria-label="Story title"
      placeholder="Story title"
      value={draft.story.title}
      oninput={({ currentTarget }) => draft.edit((story) => (story.title = currentTarget.value), "title")}
    />
    {#if draft.isPublished}<span class="tag" title="Readers get each change as it is saved">Live</span>{/if}
    <span class="muted small">{status}</span>
  </div>
  <div class="row">
    <button
      class="quiet"
      data-repeats
      aria-label="Undo"
      title="Undo (Ctrl+Z)"
      disabled={!draft.canUndo}
      onclick={() => draft.undo()}
    >
      {@render arrow("")}
    </button>
    <button
      class="quiet"
      data-repeats
      aria-label="Redo"
      title="Redo (Ctrl+Shift+Z)"
      disabled={!draft.canRedo}
      onclick={() => draft.redo()}
    >
      {@render arrow("matrix(-1 0 0 1 18 0)")}
    </button>
    <span class="grow"></span>
    <button disabled={!step} onclick={preview}>Preview</button>
    <button onclick={() => (isExporting = true)}>Export</button>
    <button
      class={{ primary: !draft.isPublished }}
      disabled={!step && !draft.isPublished}
      onclick={() => publishing.run(() => publish(!draft.isPublished))}
    >
      {draft.isPublished ? "Unpublish" : "Publish"}
    </button>
  </div>
  <Unsaved of={draft} />
  {#if refused && stepOf(draft.story, refused.step)}
    <div class="notice problem row small" role="alert">
      <span class="grow">{refused.problem}.</span>
      <button onclick={() => choose(refused.step)}>
        Back to {brief(draft.heading(stepOf(draft.story, refused.step)))}
      </button>
      <button class="quiet" aria-label="Dismiss" onclick={() => (draft.refusedDate = undefined)}>✕</button>
    </div>
  {/if}
</div>
{#if isExporting}<Exports {draft} onchoose={choose} onclose={() => (isExporting = false)} />{/if}

{#snippet arrow(transform: string)}
  <svg viewBox="0 0 18 18" width="18" height="18" aria-hidden="true">
    <path d="M6 3 2 7l4 4M2 7h10a4 4 0 0 1 0 8H8" {transform} fill="none" stroke="currentColor" stroke-width="1.6" />
  </svg>
{/snippet}

<style>
  .toolbar {
    z-index: 1;
    display: flex;
    flex-wrap: wrap;
    grid-column: 1 / -1;
    gap: 0.3rem 1rem;
    padding: 0.45rem 1rem 0.45rem 0.5rem;
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }
  .name {
    display: flex;
    flex: 100 1 20rem;
    min-width: 0;
    align-items: center;
    gap: 0.75rem;
  }
  input {
    flex: 1;
    min-width: 0;
    padding: 0.15rem 0.5rem;
    border-color: transparent;
    font: 600 1.3rem var(--serif);
    text-overflow: ellipsis;
  }
  input:hover {
    border-color: var(--line);
  }
  .row {
    flex: 1 1 auto;
    gap: 0.3rem;
  }
  @media (max-width: 45rem) {
    .row button:not(.quiet) {
      padding-inline: 0.5rem;
    }
  }
  .quiet {
    padding: 0.5rem;
  }
  .notice {
    width: 100%;
  }
</style>
