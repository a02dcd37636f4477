<!-- @component The button under a list that shows only its first items. How many lives in the address, under `name`. -->
<script lang="ts">
  import { address } from "../state/router.svelte";

  /** A longer list would make the page slow. */
  const MOST_AT_ONCE = 2000;

  interface Props {
    /** The `total` is `Infinity` if it is only known that there may be more. */
    of: { items: unknown[]; total: number };
    name?: string;
    /** For a list in a dialog, which has no address. */
    onmore?: (top: number) => void;
  }
  let { of, name = "top", onmore = (top) => address.set({ [name]: top }) }: Props = $props();
</script>

{#if of.items.length < of.total}
  <p class="row small muted">
    <button type="button" onclick={() => onmore(of.items.length * 2)}>Show more</button>
    {#if of.items.length * 2 < of.total && of.total <= MOST_AT_ONCE}
      <button type="button" onclick={() => onmore(of.total)}>Show all</button>
    {/if}
    {#if of.total < Infinity}{of.items.length.toLocaleString("en")} of {of.total.toLocaleString("en")}{/if}
  </p>
{/if}

<style>
  p {
    justify-content: center;
  }
</style>
