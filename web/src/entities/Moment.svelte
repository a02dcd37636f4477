<!-- @component One entry on a line of time. A date that no source states has a hollow dot. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { dated } from "../components/words";

  interface Props {
    date: string | null;
    /** The word before a date that no source states. */
    hedge: string;
    isUnsure?: boolean;
    children: Snippet;
  }
  let { date, hedge, isUnsure, children }: Props = $props();
</script>

<li class={{ stated: date && !hedge, unsure: isUnsure }}>
  <span class="date small">
    {#if date}{#if hedge}{hedge}<br />{/if}{dated(date)}{/if}
  </span>
  <div>{@render children()}</div>
</li>

<style>
  li {
    display: grid;
    grid-template-columns: 6.8rem minmax(0, 1fr);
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
  div {
    position: relative;
    padding: 0 0 1.1rem 1rem;
    border-left: 2px solid var(--line);
  }
  .unsure div {
    border-left-style: dashed;
  }
  div::before {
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
  div :global(p) {
    margin: 0;
    line-height: 1.45;
  }
  @media (max-width: 45rem) {
    li {
      grid-template-columns: 4.8rem minmax(0, 1fr);
    }
  }
</style>
