<!-- @component What narrows a list or a search. It all lives in the address. -->
<script lang="ts">
  import AddressField from "../components/AddressField.svelte";
  import ToneOptions from "../components/ToneOptions.svelte";
  import { address } from "../state/router.svelte";

  let { isSearch }: { isSearch: boolean } = $props();
</script>

<div class="card" role="group" aria-label="Filters">
  <AddressField name="since" label="From" placeholder="1961-08-13" />
  <AddressField name="until" label="Until" placeholder="1989" />
  {#if isSearch}
    <AddressField name="about" label="Mentions" placeholder="A name" />
    <AddressField name="place" label="In or near" placeholder="A place" />
    <label class="field">
      <span>Tone</span>
      <select bind:value={() => address.get("tone"), (tone) => address.set({ tone })}>
        <option value="">Any</option>
        <ToneOptions />
      </select>
    </label>
    <label class="field">
      <span>Show</span>
      <select bind:value={() => address.get("once"), (once) => address.set({ once })}>
        <option value="">All passages</option>
        <option value="1">Each document once</option>
      </select>
    </label>
  {/if}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(max(8rem, 30%), 1fr));
    gap: 0.75rem;
  }
</style>
