<!-- @component Keeps a passage among the findings with one press. The next press opens its note. -->
<script lang="ts">
  import { Attempt } from "../api/attempt.svelte";
  import { findings, type Place } from "../state/findings.svelte";
  import { session } from "../state/session.svelte";
  import Note from "./Note.svelte";

  let { key, start, end }: Place = $props();
  const finding = $derived(findings.holding({ key, start, end }));
  const attempt = new Attempt();
  let isNoting = $state(false);

  async function keep(place: Place): Promise<void> {
    await attempt.run(() => findings.keep(place));
    if (attempt.problem && !attempt.isWaiting) session.tell(attempt.problem, true);
  }
</script>

<button
  class={["slim", { kept: finding }]}
  title={finding ? finding.note : "Keep this among your findings"}
  onclick={() => (finding ? (isNoting = true) : keep({ key, start, end }))}
>
  {#if finding}<span aria-hidden="true">✓</span> {finding.note ? "Edit the note" : "Add a note"}
  {:else}{attempt.isWaiting ? "Waiting…" : "Keep"}{/if}
</button>
{#if isNoting && finding}<Note {finding} onclose={() => (isNoting = false)} />{/if}

<style>
  button.kept {
    border-color: var(--accent);
    background: var(--accent-wash);
    color: var(--ink);
  }
</style>
