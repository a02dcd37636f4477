<!-- @component Renaming, merging and splitting one of a document's actors. -->
<script lang="ts">
  import { answer, api, type Types } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import Ask from "../components/Ask.svelte";
  import Choices from "../components/Choices.svelte";
  import { counted } from "../components/words";
  import type { Reading } from "./reading.svelte";

  const top = 200;
  let { reading, actor }: { reading: Reading; actor: Types["Actor"] } = $props();
  const entity = $derived(actor.entity);
  let question = $state<"Rename" | "Merge" | "Split">();
  let name = $state("");
  let words = $state("");
  let chosen = $state<number[]>([]);
  /** The numbers that are ticked are those of this revision. */
  let revision = 0;

  const choices = new Loading(async (signal) => {
    const key = reading.key;
    if (question === "Merge") {
      const { items } = await answer(
        api.GET("/api/document/actors", { params: { query: { key, name: words, top } }, signal }),
      );
      const others = items.filter((other) => other.entity !== entity);
      return others.map((it) => ({ value: it.entity, text: it.name, after: ` · ${counted(it.mentions, "mention")}` }));
    }
    if (question !== "Split") return [];
    const { items } = await answer(
      api.GET("/api/document/mentions", { params: { query: { key, entity, words, top } }, signal }),
    );
    return items.map(({ head, ...shown }) => ({ value: head, ...shown }));
  });

  function ask(own: typeof question): void {
    [question, name, words, chosen] = [own, own === "Rename" ? actor.name : "", "", []];
    revision = reading.overview.revision;
  }

  function action(): Promise<void> {
    if (question === "Rename") return reading.edit(revision, { edit: "rename", entity, name });
    if (question === "Merge") return reading.edit(revision, { edit: "merge", entity, others: chosen });
    return reading.edit(revision, { edit: "split", entity, heads: chosen, name });
  }
</script>

<div class="row">
  <button onclick={() => ask("Rename")}>Rename</button>
  <button onclick={() => ask("Merge")}>Merge</button>
  {#if actor.mentions > 1}<button onclick={() => ask("Split")}>Split</button>{/if}
</div>

{#if question}
  <Ask
    title="{question} {actor.name}"
    verb={question}
    isReady={question === "Rename" || chosen.length > 0}
    {action}
    onclose={() => (question = undefined)}
  >
    {#if question !== "Rename"}
      <label class="field">
        <span>
          {question === "Merge" ? `Tick those who are also ${actor.name}` : "Tick the mentions that mean someone else"}
        </span>
        <input type="search" placeholder="Narrow the list" bind:value={words} />
      </label>
      <Choices from={choices} bind:chosen />
    {/if}
    {#if question !== "Merge"}
      <label class="field">
        <span>{question === "Split" ? "The other’s name" : "Name"}</span><input required bind:value={name} />
      </label>
    {/if}
  </Ask>
{/if}
