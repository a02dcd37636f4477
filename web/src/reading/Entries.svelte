<!-- @component A tab's list of a document's actors or quotes, of which the first are loaded. -->
<script lang="ts" generics="T">
  import type { Snippet } from "svelte";
  import type { Loading } from "../api/loading.svelte";
  import Loaded from "../components/Loaded.svelte";
  import More from "../components/More.svelte";

  interface Props {
    label: string;
    from: Loading<{ items: T[]; total: number }>;
    /** What to say if there are none. */
    none: string;
    entry: Snippet<[T]>;
  }
  let { label, from, none, entry }: Props = $props();
</script>

<div class="scroller">
  <Loaded {from}>
    {#snippet children(found)}
      <ul class="plain" aria-label={label}>
        {#each found.items as item, at (at)}<li>{@render entry(item)}</li>
        {:else}<li class="nothing">{none}</li>{/each}
      </ul>
      <More of={found} />
    {/snippet}
  </Loaded>
</div>

<style>
  li {
    position: relative;
  }
</style>
