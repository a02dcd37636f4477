<!-- @component Renaming, merging and splitting an entity, in one document or across the library. -->
<script lang="ts" module>
  export type Question = "Rename" | "Merge" | "Split";
</script>

<script lang="ts">
  import Ask from "./Ask.svelte";
  import Choices, { type Listing } from "./Choices.svelte";
  import { shortened } from "./words";

  interface Props {
    name: string;
    /** What the list of others is narrowed by at first. */
    firstWords?: string;
    /** The entities that it could be merged with. */
    others: Listing;
    /** What could be split from it, if anything, and what those are called. */
    parts?: Listing;
    partsName: string;
    onask?: () => void;
    correct: (question: Question, chosen: number[], name: string) => Promise<void>;
  }
  let { name, firstWords = "", others, parts, partsName, onask, correct }: Props = $props();
  let question = $state<Question>();
  let newName = $state("");
  let words = $state("");
  let chosen = $state<number[]>([]);

  function ask(own: Question): void {
    [question, newName, words, chosen] = [own, own === "Rename" ? name : "", own === "Merge" ? firstWords : "", []];
    onask?.();
  }
</script>

<div class="row small">
  <button onclick={() => ask("Rename")}>Rename</button>
  <button onclick={() => ask("Merge")}>Merge</button>
  {#if parts}<button onclick={() => ask("Split")}>Split</button>{/if}
</div>

{#if question}
  <Ask
    title="{question} {shortened(name)}"
    verb={question}
    bind:typed={newName}
    isReady={question === "Rename" || chosen.length > 0}
    action={() => correct(question!, chosen, newName)}
    onclose={() => (question = undefined)}
  >
    {#if question !== "Rename"}
      <label class="field">
        <span>
          {#if question === "Merge"}Tick those who are also {shortened(name)}
          {:else}Tick the {partsName} that mean someone or something else{/if}
        </span>
        <input type="search" placeholder="Narrow the list" bind:value={words} />
      </label>
      <Choices listing={question === "Merge" ? others : parts!} {words} bind:chosen />
    {/if}
    {#if question !== "Merge"}
      <label class="field">
        <span>{question === "Split" ? "The other’s name" : "Name"}</span><input required bind:value={newName} />
      </label>
    {/if}
  </Ask>
{/if}
