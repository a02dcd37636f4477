<!-- @component The choice of a collection, which lives in the address. -->
<script lang="ts">
  import type { Types } from "../api/client";
  import { address } from "../state/router.svelte";
  import { brief } from "./words";

  let { collections }: { collections: Types["Collection"][] } = $props();
</script>

{#if collections.length > 0}
  <select
    aria-label="Collection"
    bind:value={() => address.get("collection"), (collection) => address.narrow({ collection })}
  >
    <option value="">The whole library</option>
    {#each collections as { name, documents } (name)}
      <option value={name}>{brief(name)} ({documents.toLocaleString("en")})</option>
    {/each}
  </select>
{/if}
