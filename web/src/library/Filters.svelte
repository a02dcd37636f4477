<!-- @component What narrows a list or a search. It all lives in the address, and what is in force is always shown. -->
<script lang="ts">
  import AddressField from "../components/AddressField.svelte";
  import ToneOptions from "../components/ToneOptions.svelte";
  import { brief } from "../components/words";
  import { address } from "../state/router.svelte";

  let { isSearch, isOpen }: { isSearch: boolean; isOpen: boolean } = $props();

  const ALWAYS = { since: "From", until: "Until" };
  const OF_A_SEARCH = { about: "Mentions", place: "In or near", tone: "Tone:", once: "Each document once" };
  const active = $derived(
    Object.entries({ ...ALWAYS, ...(isSearch && OF_A_SEARCH) }).filter(([name]) => address.get(name)),
  );
</script>

{#if !isOpen && active.length > 0}
  <ul class="plain row small" aria-label="Active filters">
    {#each active as [name, label] (name)}
      {const words = $derived(name === "once" ? label : `${label} ${brief(address.get(name))}`)}
      <li>
        <button aria-label="Clear the filter {words}" onclick={() => address.narrow({ [name]: "" })}>{words} ✕</button>
      </li>
    {/each}
  </ul>
{:else if isOpen}
  <div class="card" role="group" aria-label="Filters">
    <AddressField name="since" label="From" placeholder="A year or a date" />
    <AddressField name="until" label="Until" placeholder="A year or a date" />
    {#if isSearch}
      <AddressField name="about" label="Mentions" placeholder="A name" />
      <AddressField name="place" label="In or near" placeholder="A place" />
      <label class="field">
        <span>Tone</span>
        <select bind:value={() => address.get("tone"), (tone) => address.narrow({ tone })}>
          <option value="">Any</option>
          <ToneOptions />
        </select>
      </label>
      <label class="field">
        <span>Show</span>
        <select bind:value={() => address.get("once"), (once) => address.narrow({ once })}>
          <option value="">All passages</option>
          <option value="1">Each document once</option>
        </select>
      </label>
    {/if}
  </div>
{/if}

<style>
  li button {
    padding-block: 0.15rem;
    border-color: var(--accent);
    border-radius: 1rem;
    background: var(--accent-wash);
  }
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(max(8rem, 30%), 1fr));
    gap: 0.75rem;
  }
</style>
