<!-- @component A list to tick. What is ticked stays so when a search changes the list. -->
<script lang="ts" module>
  export interface Choice {
    value: number;
    before?: string;
    text: string;
    after?: string;
  }

  /** The first `top` choices with some words, and how many there are. */
  export type Listing = (
    words: string,
    top: number,
    signal?: AbortSignal,
  ) => Promise<{ items: Choice[]; total: number }>;
</script>

<script lang="ts">
  import { Attempt } from "../api/attempt.svelte";
  import { ALL } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import Loaded from "./Loaded.svelte";
  import More from "./More.svelte";

  const FIRST = 100;
  interface Props {
    listing: Listing;
    /** What the list is narrowed by. */
    words: string;
    /** Whether only one can be ticked. */
    isOne?: boolean;
    chosen: number[];
  }
  let { listing, words, isOne, chosen = $bindable() }: Props = $props();
  let top = $derived.by(() => (void words, FIRST));
  const from = new Loading((signal) => listing(words, top, signal));
  const ticking = new Attempt();
  const name = $props.id();

  function tick(values: number[], isOn: boolean): void {
    const changed = new Set(values);
    chosen = [...chosen.filter((value) => !changed.has(value)), ...(isOn ? values : [])];
  }

  async function tickAll(): Promise<void> {
    const values = (await listing(words, ALL)).items.map(({ value }) => value);
    tick(values, true);
  }
</script>

<Loaded {from}>
  {#snippet children(choices)}
    <ul class="plain">
      {#each choices.items as { value, before, text, after } (value)}
        <li>
          <label>
            {#if isOne}<input
                type="radio"
                {name}
                checked={chosen.includes(value)}
                onchange={() => (chosen = [value])}
              />
            {:else}<input
                type="checkbox"
                bind:checked={() => chosen.includes(value), (isOn) => tick([value], isOn)}
              />{/if}
            <span class="muted grow">{before}<strong>{text}</strong>{after}</span>
          </label>
        </li>
      {:else}
        <li class="muted">{from.isPending ? "Loading…" : "Nothing fits."}</li>
      {/each}
      {#if choices.items.length < choices.total}<li><More of={choices} onmore={(more) => (top = more)} /></li>{/if}
    </ul>
    {#if !isOne}
      <div class="row small muted">
        <span class="grow">{ticking.problem || `${chosen.length.toLocaleString("en")} ticked`}</span>
        {#if choices.total > 1 && choices.total < Infinity}
          <button type="button" class="quiet" onclick={() => ticking.run(tickAll)}>
            Tick all {choices.total.toLocaleString("en")}
          </button>
        {/if}
      </div>
    {/if}
  {/snippet}
</Loaded>

<style>
  ul {
    max-height: 36dvh;
    overflow-y: auto;
    border-block: 1px solid var(--line);
  }
  li {
    padding: 0.35rem 0.25rem;
  }
  label {
    display: flex;
    align-items: baseline;
    gap: 0.5rem;
  }
  strong {
    color: var(--ink);
  }
</style>
