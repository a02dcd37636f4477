<!-- @component What the texts most often say of someone. -->
<script lang="ts">
  import type { Types } from "../api/client";
  import { spaced } from "./words";

  const LABELS = { called: "Called", does: "Does", undergoes: "Undergoes", has: "Has" };
  const SHOWN = 7;
  let { of }: { of: Pick<Types["Profile"], keyof typeof LABELS> } = $props();
</script>

<dl class="small">
  {#each Object.entries(LABELS) as [name, label] (name)}
    {const words = $derived(of[name as keyof typeof LABELS].slice(0, SHOWN))}
    {#if words.length > 0}
      <dt class="muted">{label}</dt>
      <dd>{words.map(({ word }) => spaced(word)).join(", ")}</dd>
    {/if}
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 0.2rem 0.75rem;
    margin: 0;
  }
  dd {
    margin: 0;
  }
</style>
