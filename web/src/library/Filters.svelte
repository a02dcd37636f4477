<!-- @component What narrows a list or a search. It all lives in the address, and what is in force is always shown. -->
<script lang="ts">
  import AddressField from "../components/AddressField.svelte";
  import { GENRES } from "../components/genres";
  import ToneOptions from "../components/ToneOptions.svelte";
  import { brief, dated } from "../components/words";
  import { address } from "../state/router.svelte";
  import { KEY_AFTER_NAME } from "./query";

  let { isSearch, hasGenre, isOpen }: { isSearch: boolean; hasGenre: boolean; isOpen: boolean } = $props();

  const ALWAYS = { since: "From", until: "Until" };
  const OF_A_SEARCH = { about: "Mentions", place: "In or near", tone: "Tone:", once: "Each document once" };

  /** Each filter that is in force, in words, with the values of the address that clear it. */
  const active = $derived.by(() => {
    const labels = { ...ALWAYS, ...(hasGenre && { genre: "Genre:" }), ...(isSearch && OF_A_SEARCH) };
    const all = Object.entries(labels)
      .filter(([name]) => address.get(name))
      .map(([name, label]) => ({
        words: name === "once" ? label : `${label} ${brief(dated(address.get(name).replace(KEY_AFTER_NAME, "")))}`,
        cleared: { [name]: "" },
      }));
    const period = address.get("since");
    if (period && period === address.get("until"))
      all.splice(0, 2, { words: `In ${brief(dated(period))}`, cleared: { since: "", until: "" } });
    if (isSearch && address.get("show") === "photos") all.push({ words: "Only photos", cleared: { show: "" } });
    return all;
  });
</script>

{#if active.length > 0}
  <ul class="plain row small" aria-label="Active filters">
    {#each active as { words, cleared } (words)}
      <li>
        <button aria-label="Clear the filter {words}" onclick={() => address.narrow(cleared)}>{words} ✕</button>
      </li>
    {/each}
  </ul>
{/if}
{#if isOpen}
  <div class="card" role="group" aria-label="Filters">
    <AddressField name="since" label="From" placeholder="A year or a date" />
    <AddressField name="until" label="Until" placeholder="A year or a date" />
    {#if hasGenre}
      <label class="field">
        <span>Genre</span>
        <select bind:value={() => address.get("genre"), (genre) => address.narrow({ genre })}>
          <option value="">Any</option>
          {#each Object.entries(GENRES) as [value, name] (value)}<option {value}>{name}</option>{/each}
        </select>
      </label>
    {/if}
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
