<!-- @component Asks who really speaks a quote. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Types } from "../api/client";
  import Ask from "../components/Ask.svelte";
  import Choices, { type Listing } from "../components/Choices.svelte";
  import type { Reading } from "./reading.svelte";

  let { reading, quote, onclose }: { reading: Reading; quote: Types["Quotation"]; onclose: () => void } = $props();

  const NOBODY = { value: -1, text: "Speaker unknown" };
  /** The number that is chosen is one of this revision. */
  const revision = untrack(() => reading.overview.revision);
  let words = $state("");
  let chosen = $state<number[]>([]);
  const listing: Listing = async (...asked) => {
    const { items, total } = await reading.choices(...asked);
    return { items: [NOBODY, ...items], total: total + 1 };
  };

  function action(): Promise<void> {
    const entity = chosen[0] === NOBODY.value ? null : chosen[0];
    return reading.edit(revision, { edit: "speaker", quote: quote.start, entity });
  }
</script>

<Ask title="Who says this?" verb="Save" isReady={chosen.length > 0} {action} {onclose}>
  <p class="prose two-lines">{quote.text}</p>
  <input type="search" aria-label="Narrow the list" placeholder="Narrow the list" bind:value={words} />
  <Choices {listing} {words} isOne bind:chosen />
</Ask>
