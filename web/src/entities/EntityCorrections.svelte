<!-- @component Corrects which names are one across the library. -->
<script lang="ts">
  import { ALL, answer, api, type Types } from "../api/client";
  import type { Listing } from "../components/Choices.svelte";
  import Corrections, { type Question } from "../components/Corrections.svelte";
  import { counted, shortened } from "../components/words";
  import { go } from "../state/router.svelte";
  import { session } from "../state/session.svelte";

  let { entity }: { entity: Types["LibraryEntity"] } = $props();
  const key = $derived(entity.key);

  const others: Listing = async (name, top, signal) => {
    const found = await answer(api.GET("/api/entities", { params: { query: { name, top } }, signal }));
    const items = found
      .filter((other) => other.key !== key)
      .map((it) => ({ value: it.key, text: it.name, after: ` · ${it.type}, ${counted(it.documents, "document")}` }));
    return { items, total: found.length < top ? items.length : Infinity };
  };

  const documents: Listing = async (words, top, signal) => {
    const found = await answer(api.GET("/api/entity", { params: { query: { key, top: ALL } }, signal }));
    const titles = new Map(found.documents.items.map(({ document }) => [document.key, document.title]));
    const fitting = [...titles].filter(([, title]) => title.toLowerCase().includes(words.toLowerCase()));
    const items = fitting.slice(0, top).map(([value, title]) => ({ value, text: shortened(title) }));
    return { items, total: fitting.length };
  };

  async function correct(question: Question, chosen: number[], name: string): Promise<void> {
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

<Corrections
  name={entity.name}
  firstWords={entity.name.split(" ").at(-1)}
  {others}
  parts={entity.documents > 1 ? documents : undefined}
  partsName="documents"
  {correct}
/>
