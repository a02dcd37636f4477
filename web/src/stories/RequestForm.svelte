<!-- @component Asks for a story by topic, kind, minutes and place. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { Attempt } from "../api/attempt.svelte";
  import type { Types } from "../api/client";
  import ToneOptions from "../components/ToneOptions.svelte";
  import Typed from "../components/Typed.svelte";
  import { brief } from "../components/words";
  import PlaceField from "../map/PlaceField.svelte";
  import { locate } from "../map/position.svelte";
  import { loadContents } from "../state/contents.svelte";
  import { KINDS, type Request } from "./requests";

  interface Props {
    action: string;
    initial?: Request;
    onask: (request: Request) => Promise<void> | void;
  }
  let { action, initial, onask }: Props = $props();

  const USUAL = {
    topic: "",
    kind: null,
    near: null,
    travel: "walk",
    pace: "normal",
    tone: null,
    collection: null,
  } as const;
  const given = Object.entries(untrack(() => initial) ?? {}).filter(([, value]) => value !== undefined);
  let request = $state<Request>({ ...USUAL, ...Object.fromEntries(given) });
  let isOpen = $state(untrack(() => Boolean(request.near)));
  const attempt = new Attempt();
  const near = $derived<Types["Place"] | null>(request.near ? { name: "", ...request.near } : null);
  let backup: ReturnType<typeof Typed<Request>>;
  const contents = loadContents();

  function onsubmit(event: Event): void {
    event.preventDefault();
    const [asked, own] = [$state.snapshot(request), backup];
    void attempt.run(async () => (await onask(asked), own.drop()));
  }

  async function useHere(): Promise<void> {
    const { latitude, longitude } = await locate();
    request.near = { name: "Here", latitude: Number(latitude.toFixed(4)), longitude: Number(longitude.toFixed(4)) };
  }
</script>

<form class="stack" {onsubmit}>
  <Typed name="{action} {initial?.topic ?? ''}" bind:value={request} bind:this={backup} />
  <label class="field">
    <span>Topic</span>
    <input placeholder="A person, a place or an event" required={!near && !initial} bind:value={request.topic} />
  </label>
  <div class="pairs">
    <label class="field">
      <span>Kind</span>
      <select bind:value={request.kind}>
        <option value={null}>Whatever fits</option>
        {#each Object.entries(KINDS) as [kind, name] (kind)}<option value={kind}>{name}</option>{/each}
      </select>
    </label>
    <label class="field">
      <span>Minutes</span>
      <input
        type="number"
        min="1"
        max="1440"
        placeholder={request.kind === "tour" ? "90" : "3"}
        bind:value={request.minutes}
      />
    </label>
  </div>
  <details bind:open={isOpen}>
    <summary>Place, travel, tone and collection</summary>
    {#if isOpen}
      <div class="stack">
        <PlaceField name={action} label="Starting place" place={near} onchange={(place) => (request.near = place)} />
        <div class="small"><button type="button" onclick={() => attempt.run(useHere)}>Use my position</button></div>
        <div class="pairs">
          <label class="field">
            <span>Travel</span>
            <select bind:value={request.travel}>
              <option value="walk">On foot</option>
              <option value="cycle">By bicycle</option>
              <option value="transit">Public transport</option>
              <option value="drive">By car</option>
            </select>
          </label>
          <label class="field">
            <span>Pace</span>
            <select bind:value={request.pace}>
              <option value="slow">Slow</option>
              <option value="normal">Normal</option>
              <option value="fast">Fast</option>
            </select>
          </label>
          <label class="field">
            <span>Tone</span>
            <select bind:value={request.tone}>
              <option value={null}>Any</option>
              <ToneOptions />
            </select>
          </label>
          <label class="field">
            <span>Collection</span>
            <select bind:value={request.collection}>
              <option value={null}>Whole library</option>
              {#each contents.value?.collections ?? [] as { name } (name)}<option value={name}>
                  {brief(name)}
                </option>{/each}
            </select>
          </label>
        </div>
      </div>
    {/if}
  </details>
  {#if attempt.problem}<div class="notice problem" role="alert">{attempt.problem}</div>{/if}
  <div class="row">
    <button class="primary">{action}</button>
    <span class="muted" role="status">{attempt.isBusy ? "One moment…" : ""}</span>
  </div>
</form>

<style>
  .pairs {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 0.75rem;
  }
  .pairs .field > :not(span) {
    height: 2.35rem;
  }
  summary {
    padding: 0.2rem 0;
    color: var(--muted);
    cursor: pointer;
  }
</style>
