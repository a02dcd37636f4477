<!-- @component A step's date, typed as people write it. -->
<script lang="ts">
  import { answer, api, messageOf } from "../api/client";
  import type { Step } from "../stories/steps";
  import type { Draft } from "./draft.svelte";

  let { draft, step }: { draft: Draft; step: Step } = $props();

  /** What was typed stays in the field for as long as the step has the date that it led to. */
  let typed = $state<{ text: string; date: Step["date"]; problem?: string }>();
  let hasFocus = $state(false);
  const entry = $derived(typed?.date === step.date ? typed : undefined);
  const words = $derived(draft.isSaved ? draft.shown.steps.find(({ id }) => id === step.id)?.date : undefined);
  let known = { date: "", words: "" };
  const stored = $derived.by(() => {
    if (step.date && words) known = { date: step.date, words };
    return step.date === known.date ? known.words : (step.date ?? "");
  });
  const problem = $derived(hasFocus ? undefined : entry?.problem);

  async function read(text: string): Promise<void> {
    const [{ id }, own] = [step, draft];
    typed = { text, date: step.date };
    try {
      const date = text.trim() ? await answer(api.GET("/api/stories/date", { params: { query: { text } } })) : null;
      if (typed.text !== text) return;
      own.editStep(id, (step) => (step.date = date), "date");
      typed.date = date;
    } catch (error) {
      if (typed.text === text) typed.problem = messageOf(error);
    }
  }
</script>

<div class="field">
  <span><label for="date">Date</label></span>
  <input
    id="date"
    placeholder="13 August 1961, 1920s or 1939–1945"
    autocomplete="off"
    aria-invalid={problem !== undefined}
    value={entry?.text ?? stored}
    oninput={({ currentTarget }) => read(currentTarget.value)}
    onfocus={() => (hasFocus = true)}
    onblur={() => (hasFocus = false)}
  />
  {#if problem}<span class="small fault" role="alert">{problem}. The step has {stored || "no date"}.</span>{/if}
</div>

<style>
  .fault {
    color: var(--danger);
  }
</style>
