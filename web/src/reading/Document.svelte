<!-- @component One document, read by its events. -->
<script lang="ts">
  import { answer, api } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import Loaded from "../components/Loaded.svelte";
  import { address } from "../state/router.svelte";
  import { session } from "../state/session.svelte";
  import Desk from "./Desk.svelte";

  let { id }: { id: string } = $props();
  const collection = $derived(address.get("collection"));
  const overview = new Loading(
    (signal) => {
      void session.revision;
      return answer(api.GET("/api/document", { params: { query: { key: Number(id), collection } }, signal }));
    },
    { isLasting: true },
  );
</script>

<svelte:head><title>{overview.value?.heading.title ?? "Reading"} · Taleweft</title></svelte:head>

<div class={{ "page empty": !overview.value }}>
  {#if overview.error && !overview.isWaiting}<h1>This document cannot be opened</h1>{/if}
  <Loaded from={overview}>
    {#snippet children(overview)}<Desk {overview} />{/snippet}
  </Loaded>
</div>
