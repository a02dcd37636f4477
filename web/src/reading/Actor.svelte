<!-- @component One actor's chain, in the text's order or in time. -->
<script lang="ts">
  import { answer, api } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import Loaded from "../components/Loaded.svelte";
  import More from "../components/More.svelte";
  import Traits from "../components/Traits.svelte";
  import { shortened } from "../components/words";
  import { address } from "../state/router.svelte";
  import ActorCorrections from "./ActorCorrections.svelte";
  import EventLine from "./EventLine.svelte";
  import NotationMenu from "./NotationMenu.svelte";
  import type { Reading } from "./reading.svelte";
  import { roving } from "./roving";

  let { reading, entity }: { reading: Reading; entity: number } = $props();
  const isByTime = $derived(address.get("order") === "time");
  const top = $derived(address.top(200, "events"));
  const found = new Loading(
    (signal) => {
      const query = { key: reading.key, entity, by_time: isByTime, top, ...reading.wording };
      return answer(api.GET("/api/document/actor", { params: { query }, signal }));
    },
    { isLasting: true },
  );
</script>

<div class="tools">
  <div class="row grow name">
    <button aria-label="All actors" onclick={() => address.set({ actor: "", events: "" })} {@attach (it) => it.focus()}>
      ←
    </button>
    <h2 class="grow clipped">
      {#if found.value?.library_entity}
        <a href="/entities/{found.value.library_entity}" title="Across the library">{found.value.actor.name}</a>
      {:else}{found.value?.actor.name ?? "Actor"}{/if}
    </h2>
  </div>
  {#if found.value}<ActorCorrections {reading} actor={found.value.actor} />{/if}
</div>
<div class="tools second">
  <NotationMenu {reading} />
  <select aria-label="Order" bind:value={() => address.get("order"), (order) => address.set({ order })}>
    <option value="">As told</option>
    <option value="time">As it happened</option>
  </select>
</div>
<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must reach what scrolls) -->
<section class="scroller" aria-label="Chain" tabindex="0" {@attach roving}>
  <Loaded from={found}>
    {#snippet children({ actor, chain, ...traits })}
      <div class="traits"><Traits of={traits} /></div>
      {#each chain.items as line, at (at)}
        <EventLine {reading} {line} hasDate={line.date !== chain.items[at - 1]?.date} />
      {:else}
        <p class="nothing">{shortened(actor.name)} is mentioned, but is no verb’s subject or object.</p>
      {/each}
      <More of={chain} name="events" />
    {/snippet}
  </Loaded>
</section>

<style>
  .name {
    flex-wrap: nowrap;
  }
  h2 {
    margin: 0;
    font-size: 1.15rem;
    line-height: 1.4;
  }
  .traits {
    padding: 0 1rem 0.5rem;
  }
  div.tools.second {
    padding-top: 0;
  }
</style>
