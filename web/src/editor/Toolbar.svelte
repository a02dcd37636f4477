<!-- @component The story's title, and what is done to the story as a whole. -->
<script lang="ts">
  import { go, link } from "../state/router.svelte";
  import { session } from "../state/session.svelte";
  import type { Step } from "../stories/steps";
  import type { Draft } from "./draft.svelte";
  import Exports from "./Exports.svelte";

  let { draft, step }: { draft: Draft; step?: Step } = $props();
  let isExporting = $state(false);
  const player = $derived(`/play/${encodeURIComponent(draft.id)}`);

  async function preview(): Promise<void> {
    await draft.save();
    if (draft.isSaved) go(link(player, { step: step?.id }));
  }

  async function publish(published: boolean): Promise<void> {
    draft.edit((story) => (story.published = published));
    await draft.save();
    if (draft.isSaved) session.tell(published ? `Published at ${location.origin}${player}` : "It is a draft again.");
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
    <span class="muted small state">
      {draft.isSaved ? "Saved" : draft.problem || draft.conflict ? "Not saved" : "Saving…"}
    </span>
  </div>
  <div class="row">
    <button
      class="quiet"
      aria-label="Undo"
      title="Undo (Ctrl+Z)"
      disabled={!draft.canUndo}
      onclick={() => draft.undo()}
    >
      {@render arrow("")}
    </button>
    <button
      class="quiet"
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
      class={{ primary: !draft.story.published }}
      disabled={!step && !draft.story.published}
      onclick={() => publish(!draft.story.published)}
    >
      {draft.story.published ? "Unpublish" : "Publish"}
    </button>
  </div>
  {#if draft.problem}
    <div class="notice problem small" role="alert">
      {draft.problem}
      {draft.isBackedUp
        ? "Your changes are safe in this browser, and will be saved when they can be."
        : "Keep this tab open until it says Saved."}
    </div>
  {/if}
</div>
{#if isExporting}<Exports {draft} onclose={() => (isExporting = false)} />{/if}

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
    flex: 1 0 auto;
    gap: 0.3rem;
  }
  .quiet {
    padding: 0.5rem;
  }
  .notice {
    width: 100%;
  }
</style>
