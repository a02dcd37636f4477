<!-- @component Names the steps that readers will not get, since no way leads to them. -->
<script lang="ts">
  import { brief, counted } from "../components/words";
  import type { Draft } from "./draft.svelte";

  const MOST_NAMED = 8;
  let { draft, onchoose }: { draft: Draft; onchoose: (id: string) => void } = $props();
  const steps = $derived(draft.cutOff);
</script>

{#if steps.length > 0}
  <div class="notice problem row small" role="note">
    Readers will not get {counted(steps.length, "step")}, since no way leads there from the start:
    {#each steps.slice(0, MOST_NAMED) as step (step.id)}
      <button type="button" onclick={() => onchoose(step.id)}>{brief(draft.heading(step))}</button>
    {/each}
    {#if steps.length > MOST_NAMED}and {steps.length - MOST_NAMED} more{/if}
  </div>
{/if}

<style>
  div {
    gap: 0.25rem 0.4rem;
    padding-block: 0.4rem;
  }
  button {
    padding: 0.1rem 0.5rem;
  }
</style>
