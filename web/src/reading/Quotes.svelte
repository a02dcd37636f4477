<!-- @component What is said in the document, and by whom. -->
<script lang="ts">
  import { answer, api } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import { brief, shortened } from "../components/words";
  import { address } from "../state/router.svelte";
  import Entries from "./Entries.svelte";
  import type { Reading } from "./reading.svelte";

  let { reading }: { reading: Reading } = $props();
  let top = $state(50);
  const quotes = new Loading((signal) =>
    answer(
      api.GET("/api/document/quotes", { params: { query: { key: reading.key, speaker: reading.actor, top } }, signal }),
    ),
  );
  const actors = new Loading((signal) =>
    answer(api.GET("/api/document/actors", { params: { query: { key: reading.key, top: 300 } }, signal })),
  );
  const speakers = $derived(
    actors.value?.items.filter((it) => it.quotes > 0).sort((a, b) => b.quotes - a.quotes) ?? [],
  );
</script>

{#if speakers.length > 0}
  <div class="tools">
    <select aria-label="Speaker" bind:value={() => address.get("actor"), (actor) => address.set({ actor })}>
      <option value="">Every speaker</option>
      {#each speakers as { entity, name, quotes } (entity)}<option value={String(entity)}>
          {brief(name)} ({quotes})
        </option>{/each}
    </select>
  </div>
{/if}
<Entries label="Quotes" from={quotes} bind:top none="Nobody is quoted in this text.">
  {#snippet entry({ start, text, speaker })}
    <button class="entry" onclick={() => reading.goTo(start)}>
      <span class={["small", speaker ? "speaker" : "muted"]}>{shortened(speaker ?? "Speaker unknown")}</span>
      <span class="prose">{text}</span>
    </button>
  {/snippet}
</Entries>

<style>
  .prose {
    display: block;
    font-size: 1rem;
    line-height: 1.45;
  }
  .speaker {
    color: var(--accent);
    font-weight: 600;
  }
</style>
