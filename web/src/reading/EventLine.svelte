<!-- @component One event of the outline or of a chain. A click goes to its sentence. -->
<script lang="ts">
  import type { Types } from "../api/client";
  import { dated } from "../components/words";
  import type { Reading } from "./reading.svelte";

  let { reading, line, hasDate }: { reading: Reading; line: Types["Line"]; hasDate: boolean } = $props();
  const isSeen = $derived(reading.panes.firstSeen <= line.event && line.event <= reading.panes.lastSeen);
  const point = () => (reading.line = line);
</script>

<button
  class={["line", { seen: isSeen, current: reading.line?.event === line.event, steps: reading.notation !== "plain" }]}
  tabindex="-1"
  data-event={line.event}
  onclick={() => reading.goTo(line.start)}
  onpointermove={point}
  onfocus={point}
>
  <span
    class={["dot", { happened: line.happened }]}
    title={line.happened ? "Told as fact" : "Not told as having happened"}
  ></span>
  <span class="grow clipped words">
    {#each line.words as { text, kind }, at (at)}<span class={kind}>{(at > 0 ? " " : "") + text}</span>{/each}
  </span>
  {#if hasDate && line.date}<span class="tag">{line.date_inferred ? "about " : ""}{dated(line.date)}</span>{/if}
</button>

<style>
  .line {
    display: flex;
    align-items: baseline;
    gap: 0.55rem;
    width: 100%;
    padding: 0.22rem 1rem;
    border: 0;
    border-radius: 0;
    background: none;
    font-size: 0.9rem;
    font-weight: 400;
    line-height: 1.4;
    text-align: left;
    outline-offset: -2px;
  }
  .line.current {
    background: var(--sunken);
  }
  /* Bold type is wider, so the words are clipped: lines that wrapped anew would make the outline jump. */
  .seen .words {
    font-weight: 650;
  }
  .steps {
    font-family: ui-monospace, "DejaVu Sans Mono", monospace;
    font-size: 0.8rem;
    line-height: 1.575;
  }
  .verb {
    color: var(--thread-0);
  }
  .denial {
    color: var(--danger);
  }
  .detail {
    color: var(--muted);
  }
  .dot {
    flex: none;
    width: 0.5rem;
    height: 0.5rem;
    border: 1px solid var(--strong-line);
    border-radius: 50%;
  }
  .happened {
    background: var(--strong-line);
  }
  .tag {
    padding-block: 0;
    font-size: 0.75rem;
  }
</style>
