<!-- @component Corrects which names are one across the library. -->
<script lang="ts">
  import { answer, api, type Types } from "../api/client";
  import type { Choice } from "../components/Choices.svelte";
  import Corrections, { type Question } from "../components/Corrections.svelte";
  import { counted, shortened } from "../components/words";
  import { go } from "../state/router.svelte";
  import { session } from "../state/session.svelte";

  const [MOST_OTHERS, MOST_DOCUMENTS] = [40, 1000];
  let { entity }: { entity: Types["LibraryEntity"] } = $props();
  const key = $derived(entity.key);

  async function others(name: string, signal: AbortSignal): Promise<Choice[]> {
    const found = await answer(api.GET("/api/entities", { params: { query: { name, top: MOST_OTHERS } }, signal }));
    return found
      .filter((other) => other.key !== key)
      .map((it) => ({ value: it.key, text: it.name, after: ` · ${it.type}, ${counted(it.documents, "document")}` }));
  }

  async function documents(words: string, signal: AbortSignal): Promise<Choice[]> {
    const found = await answer(api.GET("/api/entity", { params: { query: { key, top: MOST_DOCUMENTS } }, signal }));
    const titles = new Map(found.documents.items.map(({ document }) => [document.key, document.title]));
    return [...titles]
      .filter(([, title]) => title.toLowerCase().includes(words.toLowerCase()))
      .map(([value, title]) => ({ value, text: shortened(title) }));
  }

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
