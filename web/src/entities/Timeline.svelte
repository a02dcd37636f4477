<!-- @component An entity's sentences in the order of time. -->
<script lang="ts">
  import { answer, api } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import AddressField from "../components/AddressField.svelte";
  import Loaded from "../components/Loaded.svelte";
  import More from "../components/More.svelte";
  import { dated, shortened } from "../components/words";
  import { address, link } from "../state/router.svelte";
  import { session } from "../state/session.svelte";

  let { key }: { key: number } = $props();
  const top = $derived(address.top(15));
  const isDated = $derived(address.get("dated") !== "");
  const [since, until] = $derived(["since", "until"].map((name) => address.get(name) || undefined));
  const episodes = new Loading((signal) => {
    void session.revision;
    return answer(
      api.GET("/api/entity/timeline", { params: { query: { key, since, until, dated: isDated, top } }, signal }),
    );
  });
</script>

<section aria-label="Timeline">
  <h2>Timeline</h2>
  <div class="row filters small">
    <AddressField name="since" label="From" placeholder="A year" />
    <AddressField name="until" label="Until" placeholder="A year" />
    <button aria-pressed={isDated} onclick={() => address.narrow({ dated: isDated ? "" : 1 })}>
      Only stated dates
    </button>
    <a
      class="button"
      href={link("/api/entity/timeline.csv", { key, since, until, dated: String(isDated), excel: "true" })}
    >
      Save as CSV
    </a>
  </div>
  <Loaded from={episodes}>
    {#snippet children(found)}
      <ol class="plain">
        {#each found.items as { date, inferred, dated_by_report, unsure, verbs, text, start, document }, at (at)}
          <li class={{ stated: date && !inferred }}>
            <span
              class="date small"
              title={inferred && !dated_by_report ? "Inferred from the sentences around it" : undefined}
            >
              {#if date}{dated_by_report ? "reported " : inferred ? "about " : ""}{dated(date)}{/if}
            </span>
            <div>
              <p class="prose">{text}</p>
              <span class="small muted">
                {#if unsure}<strong title="The text may mean someone else here">Unsure</strong> ·{/if}
                {verbs.join(", ")} ·
                <a href={link(`/documents/${document.key}`, { at: start })}>
                  {shortened(document.title)}
                </a>{document.date && `, ${dated(document.date)}`}
              </span>
            </div>
          </li>
        {:else}
          <li class="muted none">No event fits. The documents may only mention this name in passing.</li>
        {/each}
      </ol>
      <More of={found} />
    {/snippet}
  </Loaded>
</section>

<style>
  .filters {
    align-items: end;
    margin-bottom: 1.25rem;
  }
  .filters :global(.field) {
    width: 6rem;
  }
  li:not(.none) {
    display: grid;
    grid-template-columns: 6rem minmax(0, 1fr);
  }
  .date {
    padding: 0.15rem 0.9rem 0 0;
    color: var(--muted);
    text-align: right;
  }
  .stated .date {
    color: var(--ink);
    font-weight: 600;
  }
  li div {
    position: relative;
    padding: 0 0 1.1rem 1rem;
    border-left: 2px solid var(--line);
  }
  li div::before {
    position: absolute;
    top: 0.45rem;
    left: -6px;
    width: 10px;
    height: 10px;
    border: 2px solid var(--strong-line);
    border-radius: 50%;
    background: var(--paper);
    content: "";
  }
  .stated div::before {
    border-color: var(--accent);
    background: var(--accent);
  }
  p {
    margin: 0;
    line-height: 1.45;
  }
  @media (max-width: 45rem) {
    li:not(.none) {
      grid-template-columns: 3.8rem minmax(0, 1fr);
    }
  }
</style>
