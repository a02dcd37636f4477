<!-- @component A list to tick. What is ticked stays so when a search changes the list. -->
<script lang="ts" module>
  export interface Choice {
    value: number;
    before?: string;
    text: string;
    after?: string;
  }
</script>

<script lang="ts">
  import type { Loading } from "../api/loading.svelte";
  import Loaded from "./Loaded.svelte";

  interface Props {
    from: Loading<Choice[]>;
    /** Whether only one can be ticked. */
    isOne?: boolean;
    chosen: number[];
  }
  let { from, isOne, chosen = $bindable() }: Props = $props();
  const name = $props.id();

  function tick(values: number[], isOn: boolean): void {
    chosen = [...chosen.filter((value) => !values.includes(value)), ...(isOn ? values : [])];
  }
</script>

<Loaded {from}>
  {#snippet children(choices)}
    <ul class="plain">
      {#each choices as { value, before, text, after } (value)}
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
    </ul>
    {#if !isOne}
      <div class="row small muted">
        <span class="grow">{chosen.length} ticked</span>
        <button
          type="button"
          class="quiet"
          onclick={() =>
            tick(
              choices.map(({ value }) => value),
              true,
            )}
        >
          Tick all of these
        </button>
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
