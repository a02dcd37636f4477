<!-- @component The document's actors, or the one whose chain is open. -->
<script lang="ts">
  import { answer, api } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import { colourOf } from "../components/entities";
  import SearchField from "../components/SearchField.svelte";
  import { counted, shortened } from "../components/words";
  import { address, link } from "../state/router.svelte";
  import Actor from "./Actor.svelte";
  import Entries from "./Entries.svelte";
  import type { Reading } from "./reading.svelte";

  let { reading }: { reading: Reading } = $props();
  const name = $derived(address.get("name"));
  const top = $derived(address.top(40));
  const actors = new Loading((signal) =>
    answer(api.GET("/api/document/actors", { params: { query: { key: reading.key, name, top } }, signal })),
  );

  /** The actor that was last open gets the focus back. */
  let last = $state<number>();
  $effect(() => {
    if (reading.actor !== undefined) last = reading.actor;
  });
</script>

{#if reading.actor !== undefined}
  {#key reading.actor}<Actor {reading} entity={reading.actor} />{/key}
{:else}
  <div class="tools" oninput={() => (last = undefined)}>
    <SearchField name="name" label="Find an actor" /><a href={link("/review", { key: reading.key })}>Review the cast</a>
  </div>
  <Entries label="Actors" from={actors} none="Nobody and nothing fits.">
    {#snippet entry({ entity, name, type, mentions, steps, quotes })}
      <button
        class="entry"
        style:--colour={colourOf(type)}
        onclick={() => address.set({ actor: entity })}
        {@attach (it) => void (entity === last && it.focus())}
      >
        <strong>{shortened(name)}</strong> <span class="small type">{type}</span>
        <span class="small muted share" style:--share={steps / (actors.value?.items[0]?.steps || 1)}>
          {[counted(steps, "event"), counted(mentions, "mention"), quotes && counted(quotes, "quote")]
            .filter(Boolean)
            .join(" · ")}
        </span>
      </button>
    {/snippet}
  </Entries>
{/if}

<style>
  .type {
    color: var(--colour);
  }
  .share {
    display: block;
    padding-bottom: 0.3rem;
  }
</style>
