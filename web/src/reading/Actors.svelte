<!-- @component The document's actors, or the one whose chain is open. -->
<script lang="ts">
  import { answer, api } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import Loaded from "../components/Loaded.svelte";
  import More from "../components/More.svelte";
  import { counted } from "../components/words";
  import { colourOf } from "../components/entities";
  import { address } from "../state/router.svelte";
  import Actor from "./Actor.svelte";
  import type { Reading } from "./reading.svelte";

  let { reading }: { reading: Reading } = $props();
  let name = $state("");
  let top = $state(40);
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
  <div class="tools">
    <input
      class="grow"
      type="search"
      aria-label="Find an actor"
      placeholder="Find an actor"
      bind:value={name}
      oninput={() => (last = undefined)}
    />
  </div>
  <div class="scroller">
    <Loaded from={actors}>
      {#snippet children(found)}
        <ul class="plain" aria-label="Actors">
          {#each found.items as { entity, name, type, mentions, steps, quotes } (entity)}
            <li style:--colour={colourOf(type)} style:--share={steps / (found.items[0].steps || 1)}>
              <button
                class="entry"
                onclick={() => address.set({ actor: entity })}
                {@attach (it) => void (entity === last && it.focus())}
              >
                <strong>{name}</strong> <span class="small type">{type}</span>
                <span class="small muted counts">
                  {[counted(steps, "event"), counted(mentions, "mention"), quotes && counted(quotes, "quote")]
                    .filter(Boolean)
                    .join(" · ")}
                </span>
              </button>
            </li>
          {:else}
            <li class="nothing">Nobody and nothing fits.</li>
          {/each}
        </ul>
        <More of={found} bind:top />
      {/snippet}
    </Loaded>
  </div>
{/if}

<style>
  .type {
    color: var(--colour);
  }
  .counts {
    display: block;
    padding-bottom: 0.3rem;
    background: linear-gradient(var(--colour), var(--colour)) 0 100% / calc(var(--share) * 100%) 2px no-repeat;
  }
</style>
