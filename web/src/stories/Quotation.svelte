<!-- @component A source's words, with a credit that opens the document there. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Types } from "../api/client";
  import { shortened } from "../components/words";
  import { session } from "../state/session.svelte";
  import { sourceAddress } from "./sources";

  let { passage, children }: { passage: Types["Passage"]; children?: Snippet } = $props();

  const showSource = async (): Promise<unknown> => open(await sourceAddress(passage));
</script>

<li>
  <blockquote>{passage.clarified ?? passage.text}</blockquote>
  <button class="source small" title="Open the source in a new tab" onclick={() => session.attempt(showSource)}>
    <bdi>{shortened(passage.credit.title ?? passage.document.split(/[/\\]/).at(-1)!)}</bdi> ↗
  </button>
  {#if children}<div class="row small">{@render children()}</div>{/if}
</li>

<style>
  li {
    padding: 0.6rem 0.75rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--paper);
  }
  blockquote {
    margin: 0;
    font: 0.97rem/1.45 var(--serif);
  }
  .source {
    padding: 0.2rem 0;
    border: 0;
    background: none;
    color: var(--muted);
    font-weight: 400;
    text-align: left;
    overflow-wrap: anywhere;
  }
  .source:hover {
    text-decoration: underline;
  }
  .row {
    gap: 0.3rem;
    margin-top: 0.2rem;
  }
  .row :global(button) {
    padding: 0.2rem 0.5rem;
  }
</style>
