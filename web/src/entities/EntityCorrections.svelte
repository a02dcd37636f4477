<!-- @component Renaming, merging and splitting an entity across the library. -->
<script lang="ts">
  import { answer, api, type Types } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import Ask from "../components/Ask.svelte";
  import Choices from "../components/Choices.svelte";
  import { counted } from "../components/words";
  import { go } from "../state/router.svelte";
  import { session } from "../state/session.svelte";

  const MOST_DOCUMENTS = 1000;
  let { entity }: { entity: Types["LibraryEntity"] } = $props();
  const key = $derived(entity.key);
  let question = $state<"Rename" | "Merge" | "Split">();
  let name = $state("");
  let words = $state("");
  let chosen = $state<number[]>([]);

  const choices = new Loading(async (signal) => {
    if (question === "Merge") {
      const found = await answer(api.GET("/api/entities", { params: { query: { name: words, top: 40 } }, signal }));
      const others = found.filter((other) => other.key !== key);
      return others.map((it) => ({
        value: it.key,
        text: it.name,
        after: ` · ${it.type}, ${counted(it.documents, "document")}`,
      }));
    }
    if (question !== "Split") return [];
    const { documents } = await answer(
      api.GET("/api/entity", { params: { query: { key, top: MOST_DOCUMENTS } }, signal }),
    );
    const titles = new Map(documents.items.map(({ document }) => [document.key, document.title]));
    return [...titles].map(([value, text]) => ({ value, text }));
  });

  function ask(own: typeof question): void {
    [question, name, words, chosen] = [own, entity.name, entity.name.split(" ").at(-1) ?? "", []];
  }

  async function action(): Promise<void> {
    const changed = await answer(
      question === "Rename"
        ? api.POST("/api/entity/rename", { body: { key, name } })
        : question === "Merge"
          ? api.POST("/api/entity/merge", { body: { key, others: chosen } })
          : api.POST("/api/entity/split", { body: { key, documents: chosen, name } }),
    );
    if (changed.key === key) session.revision += 1;
    else go(`/entities/${changed.key}`, { replace: question !== "Split" });
  }
</script>

<div class="row small">
  <button onclick={() => ask("Rename")}>Rename</button>
  <button onclick={() => ask("Merge")}>Merge</button>
  {#if entity.documents > 1}<button onclick={() => ask("Split")}>Split</button>{/if}
</div>

{#if question}
  <Ask
    title="{question} {entity.name}"
    verb={question}
    isReady={question === "Rename" || chosen.length > 0}
    {action}
    onclose={() => (question = undefined)}
  >
    {#if question === "Merge"}
      <label class="field">
        <span>Who or what else is {entity.name}?</span><input type="search" bind:value={words} />
      </label>
    {:else if question === "Split"}
      <p>Tick the documents that mean someone or something else.</p>
    {/if}
    {#if question !== "Rename"}<Choices from={choices} bind:chosen />{/if}
    {#if question !== "Merge"}
      <label class="field">
        <span>{question === "Split" ? "The other’s name" : "Name"}</span><input required bind:value={name} />
      </label>
    {/if}
  </Ask>
{/if}
