<!-- @component Asks what to keep when a story was changed in two places. Nothing is saved until it is answered. -->
<script lang="ts">
  import { Attempt } from "../api/attempt.svelte";
  import { go } from "../state/router.svelte";
  import { create } from "../stories/saving";
  import { openDraft, type Draft } from "./draft.svelte";

  let { draft }: { draft: Draft } = $props();
  const attempt = new Attempt();
  let first: HTMLElement;
  const theirs = $derived(draft.conflict?.theirs);

  $effect(() => first.focus());

  async function keepBoth(): Promise<void> {
    const copy = await create({ ...draft.story, title: `${draft.story.title} (my copy)`, published: false });
    const dates = Object.entries(draft.value.dates ?? {});
    const opened = dates.length > 0 ? await openDraft(decodeURIComponent(copy.split("/").at(-1)!)) : undefined;
    for (const [step, text] of dates) opened?.enterDate(step, text);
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
  {#if attempt.problem}<div class="notice problem" role="alert">{attempt.problem}</div>{/if}
  <div class="row">
    {#if theirs}<button class="primary" onclick={() => attempt.run(keepBoth)}>Keep both</button>{/if}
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
