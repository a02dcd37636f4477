<!-- @component Asks what to keep when a story was changed in two places. Nothing is saved until it is answered. -->
<script lang="ts">
  import { go } from "../state/router.svelte";
  import { session } from "../state/session.svelte";
  import { create } from "../stories/saving";
  import type { Draft } from "./draft.svelte";

  let { draft }: { draft: Draft } = $props();
  let first: HTMLElement;
  const theirs = $derived(draft.conflict?.theirs);

  $effect(() => first.focus());

  async function keepBoth(): Promise<void> {
    const copy = await create({ ...draft.story, title: `${draft.story.title} (my copy)`, published: false });
    draft.takeTheirs();
    go(copy);
  }

  function giveUp(): void {
    if (!theirs) go("/stories");
    draft.takeTheirs();
  }
</script>

<div class="card problem stack" role="alertdialog" aria-labelledby="conflict" tabindex="-1" bind:this={first}>
  <h2 id="conflict">This story was {theirs ? "changed" : "deleted"} somewhere else</h2>
  <span>Your latest changes are safe in this browser, and nothing has been overwritten.</span>
  <div class="row">
    {#if theirs}<button class="primary" onclick={() => session.attempt(keepBoth)}>Keep both</button>{/if}
    <button onclick={() => draft.keepMine()}>{theirs ? "Replace it with mine" : "Save it again"}</button>
    <button class="danger" onclick={giveUp}>Discard mine</button>
  </div>
</div>

<style>
  .card {
    position: fixed;
    inset: 30% 0.75rem auto;
    z-index: 15;
    max-width: 32rem;
    margin: auto;
    border-left: 4px solid var(--danger);
    outline: none;
    box-shadow: 0 0 0 100vmax rgb(0 0 0 / 0.4);
  }
  h2 {
    margin: 0;
  }
</style>
