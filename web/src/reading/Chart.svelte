<!-- @component Who appears where in the text, and with whom. -->
<script lang="ts">
  import { answer, api } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import Loaded from "../components/Loaded.svelte";
  import { counted, shortened, thread } from "../components/words";
  import { address } from "../state/router.svelte";
  import type { Reading } from "./reading.svelte";
  import { roving } from "./roving";

  let { reading }: { reading: Reading } = $props();
  const chart = new Loading((signal) =>
    answer(api.GET("/api/document/chart", { params: { query: { key: reading.key } }, signal })),
  );

  function show(entity: number, at: number): void {
    address.set({ actor: entity });
    reading.goTo(at);
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must reach what scrolls) -->
<section class="scroller" aria-label="Chart" tabindex="0" {@attach roving}>
  <Loaded from={chart}>
    {#snippet children({ stretches, rows, ties })}
      {const most = $derived(Math.max(...rows.flatMap((row) => row.stretches.map(({ sentences }) => sentences))))}
      {#if rows.length === 0}
        <p class="nothing">Nobody is mentioned twice in this text.</p>
      {:else}
        <h2>Who appears where</h2>
        <div class="chart small">
          {#each rows as { actor, stretches: own }, rank (actor.entity)}
            <span class="name clipped" style:color={thread(rank)} title={actor.name}>{actor.name}</span>
            <div class="track" style:--stretches={stretches} style:--colour={thread(rank)}>
              {#each own as { stretch, sentences, start } (stretch)}
                {const label = $derived(
                  `${actor.name}: ${counted(sentences, "sentence")} in stretch ${stretch + 1} of ${stretches}`,
                )}
                <button
                  tabindex="-1"
                  style:grid-column={stretch + 1}
                  style:--share={Math.sqrt(sentences / most)}
                  aria-label={label}
                  title={label}
                  onclick={() => show(actor.entity, start)}
                ></button>
              {/each}
            </div>
          {/each}
          <div class="axis muted"><span>Start</span><span>End</span></div>
        </div>
        {#if ties.length > 0}<h2>With whom</h2>{/if}
        <ul class="plain">
          {#each ties as { first, second, sentences, start }, at (at)}
            <li>
              <button class="entry small" onclick={() => show(rows[second].actor.entity, start)}>
                <span class="tie share" style:--share={sentences / ties[0].sentences}>
                  <span class="grow">
                    <strong style:color={thread(first)}>{shortened(rows[first].actor.name)}</strong> and
                    <strong style:color={thread(second)}>{shortened(rows[second].actor.name)}</strong>
                  </span>
                  <span class="muted">{counted(sentences, "sentence")}</span>
                </span>
              </button>
            </li>
          {/each}
        </ul>
      {/if}
    {/snippet}
  </Loaded>
</section>

<style>
  h2 {
    margin: 1rem 1rem 0.5rem;
    font-size: 1.08rem;
  }
  .chart {
    display: grid;
    grid-template-columns: fit-content(32%) minmax(0, 1fr);
    align-items: center;
    gap: 0.25rem 0.75rem;
    padding: 0 1rem;
  }
  .name {
    font-weight: 600;
  }
  .track {
    display: grid;
    grid-template-columns: repeat(var(--stretches), minmax(0, 1fr));
    gap: 1px;
    height: 1.5rem;
    background: linear-gradient(var(--line), var(--line)) 0 50% / 100% 1px no-repeat;
  }
  .track button {
    padding: 0;
    border: 0;
    border-radius: 0;
    background: linear-gradient(var(--colour), var(--colour)) 0 50% / 100% calc(var(--share) * 80%) no-repeat;
  }
  .track button:hover {
    background-color: var(--highlight);
  }
  .axis {
    display: flex;
    grid-column: 2;
    justify-content: space-between;
  }
  .tie {
    display: flex;
    gap: 0.5rem;
    padding-bottom: 0.25rem;
  }
</style>
