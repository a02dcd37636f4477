<!-- @component How an exact search's matches are spread. Each count is a link to just those matches. -->
<script lang="ts">
  import { answer, api, type Types } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import { colourOf } from "../components/entities";
  import { GENRES } from "../components/genres";
  import Ranking from "../components/Ranking.svelte";
  import { dated } from "../components/words";
  import { address } from "../state/router.svelte";
  import { session } from "../state/session.svelte";

  /** With more months than these, it shows years, and a year's months once that is chosen. */
  const MOST_MONTHS = 12;
  let { query }: { query: string } = $props();
  const tallies = new Loading((signal) => {
    void session.revision;
    return answer(api.POST("/api/library/tallies", { body: JSON.parse(query), signal }));
  });

  function periods(months: Types["Tallies"]["months"]): [string, number][] {
    const sums: [string, number][] = [];
    for (const { value, matches } of months) {
      const period = months.length > MOST_MONTHS ? value.slice(0, -3) : value;
      if (sums.at(-1)?.[0] !== period) sums.push([period, 0]);
      sums[sums.length - 1][1] += matches;
    }
    return sums;
  }

  const groups = $derived({
    When: periods(tallies.value?.months ?? []).map(([period, count]) => ({
      name: dated(period),
      href: address.narrowed({ since: period, until: period }),
      count,
      colour: "var(--accent)",
    })),
    Who: (tallies.value?.people ?? []).map(({ value: { name, key }, matches }) => ({
      name,
      href: address.narrowed({ about: `${name} #${key}` }),
      count: matches,
      colour: colourOf("person"),
    })),
    Genre: (tallies.value?.genres ?? []).map(({ value, matches }) => ({
      name: GENRES[value],
      href: address.narrowed({ genre: value }),
      count: matches,
    })),
  });
</script>

<aside aria-label="Narrow the matches" aria-busy={tallies.isPending}>
  {#each Object.entries(groups).filter(([, items]) => items.length > 0) as [name, items] (name)}
    <section aria-label={name}>
      <h2>{name}</h2>
      <Ranking {items} />
    </section>
  {/each}
</aside>

<style>
  aside {
    display: grid;
    align-content: start;
    gap: 1.25rem;
  }
  h2 {
    margin-bottom: 0.1rem;
    font-size: 1.08rem;
  }
  /* Above the matches, in a band that leaves them in sight. */
  @media (max-width: 58rem) {
    aside {
      grid-auto-columns: minmax(8rem, 1fr);
      grid-auto-flow: column;
      order: -1;
      max-height: 10rem;
      overflow: auto;
      font-size: 0.85rem;
    }
  }
</style>
