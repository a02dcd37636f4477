<!-- @component The collection and the dates that narrow a list, with the list's other tools. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import AddressField from "../components/AddressField.svelte";
  import CollectionSelect from "../components/CollectionSelect.svelte";
  import { loadContents } from "../state/contents.svelte";

  let { children }: { children: Snippet } = $props();
  const contents = loadContents();
</script>

<div class="row small">
  <AddressField name="since" label="From" placeholder="A year" />
  <AddressField name="until" label="Until" placeholder="A year" />
  <CollectionSelect collections={contents.value?.collections ?? []} />
  {@render children()}
</div>

<style>
  div {
    align-items: end;
    margin: 0.5rem 0 1.25rem;
  }
  div :global(.field) {
    width: 6.5rem;
  }
  div > :global(select) {
    max-width: 10rem;
  }
</style>
