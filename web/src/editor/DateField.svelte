<!-- @component A step's date, typed as people write it. It counts once it is entered, so no half of one is saved. -->
<script lang="ts">
  import Typed from "../components/Typed.svelte";
  import { dated } from "../components/words";
  import type { Step } from "../stories/steps";
  import type { Draft } from "./draft.svelte";

  let { draft, step }: { draft: Draft; step: Step } = $props();

  /** What is in the field and not entered yet. */
  let typed = $state<string>();
  const words = $derived(draft.isSaved ? draft.shown?.steps.find(({ id }) => id === step.id)?.date : undefined);
  let known = { date: "", words: "" };
  const stored = $derived.by(() => {
    if (step.date && words) known = { date: step.date, words };
    return step.date === known.date ? known.words : dated(step.date ?? "");
  });
  const entered = $derived(draft.enteredDate(step.id) ?? stored);
  const problem = $derived(draft.refusedDate?.step === step.id ? draft.refusedDate.problem : undefined);

  $effect(() => {
    const own = draft;
    own.isTypingDate = typed !== undefined;
    return () => (own.isTypingDate = false);
  });

  function enter(): void {
    if (typed !== undefined && typed.trim() !== entered) draft.enterDate(step.id, typed);
    typed = undefined;
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === "Enter" || (event.key === "s" && (event.ctrlKey || event.metaKey))) enter();
    else if (event.key === "Escape") typed = draft.refusedDate = undefined;
    // Undo takes back the typing, and not the story's last change.
    else if (typed !== undefined) event.stopPropagation();
  }

  /** A look into another window does not leave the field, and nor does the field's own going. */
  function onblur({ currentTarget: field }: { currentTarget: Element }): void {
    queueMicrotask(() => field.isConnected && field !== document.activeElement && enter());
  }
</script>

<div class="field">
  <span><label for="date">Date</label></span>
  <input
    id="date"
    placeholder="13 August 1961, 1920s or 1939–1945"
    autocomplete="off"
    enterkeyhint="done"
    aria-describedby="date-note"
    value={typed ?? entered}
    oninput={({ currentTarget }) => (typed = currentTarget.value)}
    {onkeydown}
    {onblur}
  />
  <span id="date-note" class="small" role="status">
    {#if problem}<span class="fault">{problem}. The step {stored ? `keeps ${stored}` : "has no date"}.</span>
    {:else if typed !== undefined}<span class="muted">Press Enter or leave the field to save it.</span>{/if}
  </span>
  <Typed name="date {draft.id} {step.id}" bind:value={typed} isQuiet />
</div>

<style>
  /* What lies below must not move between the press and the release of a click. */
  #date-note {
    min-height: 1.5em;
    margin-bottom: -0.6rem;
  }
  .fault {
    color: var(--danger);
  }
</style>
