<!-- @component The chronology of any topic. -->
<script lang="ts">
  import { shortened } from "../components/words";
  import { address, link } from "../state/router.svelte";
  import Chronology from "./Chronology.svelte";

  const topic = $derived(address.get("topic").trim());
</script>

<svelte:head><title>{topic || "Chronology"} · Taleweft</title></svelte:head>

<div class="page">
  <div class="row">
    <h1 class="grow">Chronology{topic && `: ${shortened(topic)}`}</h1>
    <a class="button" href={link("/play", { topic, collection: address.get("collection") })}>Tell the story</a>
  </div>
  {#if topic}<Chronology {topic} name={topic} />{:else}<p><a href="/">Search for a topic</a> first.</p>{/if}
</div>

<style>
  .page {
    max-width: 56rem;
  }
  h1 {
    flex-basis: 18rem;
    margin: 0;
  }
</style>
