<!-- @component What is said in the document, and by whom. -->
<script lang="ts">
  import { ALL, answer, api, type Types } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import { brief } from "../components/words";
  import { address } from "../state/router.svelte";
  import Entries from "./Entries.svelte";
  import type { Reading } from "./reading.svelte";
  import SpeakerCorrection from "./SpeakerCorrection.svelte";

  let { reading }: { reading: Reading } = $props();
  let doubted = $state.raw<Types["Quotation"]>();
  const top = $derived(address.top(50));
  const quotes = new Loading((signal) =>
    answer(
      api.GET("/api/document/quotes", { params: { query: { key: reading.key, speaker: reading.actor, top } }, signal }),
    ),
  );
  const actors = new Loading((signal) =>
    answer(api.GET("/api/document/actors", { params: { query: { key: reading.key, top: ALL } }, signal })),
  );
  const speakers = $derived(
    actors.value?.items.filter((it) => it.quotes > 0).sort((a, b) => b.quotes - a.quotes) ?? [],
  );
</script>

{#if speakers.length > 0}
  <div class="tools">
    <select aria-label="Speaker" bind:value={() => address.get("actor"), (actor) => address.narrow({ actor })}>
      <option value="">Every speaker</option>
      {#each speakers as { entity, name, quotes } (entity)}<option value={String(entity)}>
          {brief(name)} ({quotes})
        </option>{/each}
    </select>
  </div>
{/if}
<Entries label="Quotes" from={quotes} none="Nobody is quoted in this text.">
  {#snippet entry(quote)}
    {const { start, text, speaker, unsure } = $derived(quote)}
    <button class="entry" onclick={() => reading.goTo(start)}>
      <span class={["small clipped name", speaker ? "speaker" : "muted"]}>
        {speaker ?? "Speaker unknown"}{#if speaker && unsure}<span class="muted guess">, unsure</span>{/if}
      </span>
      <span class="prose">{text}</span>
    </button>
    <button class="quiet muted change" onclick={() => (doubted = quote)}>Change speaker</button>
  {/snippet}
</Entries>
{#if doubted}<SpeakerCorrection {reading} quote={doubted} onclose={() => (doubted = undefined)} />{/if}

<style>
  .prose {
    display: block;
    font-size: 1rem;
    line-height: 1.45;
  }
  .name {
    display: block;
    margin-right: 7.5rem;
  }
  .change {
    position: absolute;
    top: 0.3rem;
    right: 0.5rem;
    padding: 0.15rem 0.5rem;
    font-size: 0.8rem;
    font-weight: 400;
  }
  .guess {
    font-weight: 400;
  }
  .speaker {
    color: var(--accent);
    font-weight: 600;
  }
</style>
