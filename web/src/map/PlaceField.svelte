<!-- @component A place, found by its name or by dropping a pin. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { answer, api, type Types } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import { pause } from "../api/pause";
  import Typed from "../components/Typed.svelte";
  import { type Point } from "./geometry";
  import Map from "./Map.svelte";

  type Place = Types["Place"];
  interface Props {
    /** What tells this field from all others, for the backup of what is typed into it. */
    name: string;
    place: Place | null;
    label?: string;
    /** What the map looks at until there is a place. */
    around?: Point[];
    onchange: (place: Place | null) => void;
  }
  let { name, place, label = "Place", around, onchange }: Props = $props();
  let text = $state("");
  /** Whether Enter was pressed, so that the first place is taken as soon as it is found. */
  let isEntered = $state(false);
  let search: HTMLElement;

  const found = new Loading(async (signal) => {
    const query = { text: text.trim() };
    if (!query.text) return [];
    await pause(150, signal);
    return answer(api.GET("/api/places", { params: { query }, signal }));
  });

  function choose(chosen: Place | null): void {
    onchange(chosen);
    text = "";
    search.focus();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || !text) return;
    event.preventDefault();
    isEntered = true;
  }

  $effect(() => {
    if (!isEntered || found.isPending || found.isWaiting) return;
    const first = found.value?.[0];
    isEntered = false;
    if (first) untrack(() => (onchange(first.place), (text = "")));
  });

  /** A name that was searched for in vain is what the user wants the pin to be called. */
  function pin(point: Point): void {
    onchange({ name: text.trim() || (place?.name ?? ""), ...point });
    text = "";
  }
</script>

<div class="field" role="group" aria-label={label}>
  <span>{label}</span>
  <input
    type="search"
    aria-label="Find a place"
    placeholder="Find it by name, or drop a pin"
    bind:value={text}
    bind:this={search}
    {onkeydown}
    oninput={() => (isEntered = false)}
  />
  <Typed name="place {name}" bind:value={text} isQuiet />
  <ul class="plain" aria-label="Places found" aria-live="polite">
    {#each found.value ?? [] as { place: own, description }, at (at)}
      <li>
        <button class="quiet" type="button" onclick={() => choose(own)}>
          {own.name || `${own.latitude}, ${own.longitude}`} <span class="muted small clipped">{description}</span>
        </button>
      </li>
    {:else}
      {#if text.trim() && !found.isPending}
        <li class="muted small">{found.error ?? "No place has this name. Drop a pin where it is."}</li>
      {/if}
    {/each}
  </ul>
  <Map markers={place ? [{ ...place, label: place.name, isCurrent: true }] : []} {around} onpin={pin} />
  {#if place}
    <div class="row small">
      <input
        class="grow"
        aria-label="Name of the place"
        placeholder="Name this place"
        value={place.name}
        oninput={({ currentTarget }) => onchange({ ...place, name: currentTarget.value })}
      />
      <button class="quiet" type="button" onclick={() => choose(null)}>Remove place</button>
    </div>
  {/if}
</div>

<style>
  .field {
    --map-height: 13rem;
  }
  li button {
    justify-content: start;
    align-items: baseline;
    width: 100%;
    padding-block: 0.25rem;
    white-space: nowrap;
  }
  li span {
    font-weight: 400;
  }
  .row {
    margin-top: 0.2rem;
  }
</style>
