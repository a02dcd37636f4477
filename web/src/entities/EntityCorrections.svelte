<!-- @component Corrects which names are one across the library. -->
<script lang="ts">
  import { ALL, answer, api, type Types } from "../api/client";
  import type { Listing } from "../components/Choices.svelte";
  import Corrections, { type Question } from "../components/Corrections.svelte";
  import { counted, shortened } from "../components/words";
  import { go } from "../state/router.svelte";
  import { session } from "../state/session.svelte";

  let { entity, names }: { entity: Types["LibraryEntity"]; names: string[] } = $props();
  const key = $derived(entity.key);

  const others: Listing = async (name, top, signal) => {
    const found = await answer(api.GET("/api/entities", { params: { query: { name, top } }, signal }));
    const items = found
      .filter((other) => other.key !== key)
      .map((it) => ({ value: it.key, text: it.name, after: ` · ${it.type}, ${counted(it.documents, "document")}` }));
    return { items, total: found.length < top ? items.length : Infinity };
  };

  /** Its other names, whose values are negative, and its documents. */
  const parts: Listing = async (words, top, signal) => {
    const found = await answer(api.GET("/api/entity", { params: { query: { key, top: ALL } }, signal }));
    const titles = new Map(found.documents.items.map(({ document }) => [document.key, document.title]));
    const all = [
      ...names.map((name, at) => ({ value: -1 - at, before: "Wherever it is named ", text: name })),
      ...[...titles].map(([value, title]) => ({ value, before: "In ", text: title })),
    ];
    const parts = all.filter(({ value }) => (value < 0 ? names.length : titles.size) > 1);
    const fitting = parts.filter(({ text }) => text.toLowerCase().includes(words.toLowerCase()));
    return { items: fitting.slice(0, top).map((it) => ({ ...it, text: shortened(it.text) })), total: fitting.length };
  };

  async function correct(question: Question, chosen: number[], name: string): Promise<void> {
    const split = {
      documents: chosen.filter((it) => it > 0),
      names: names.filter((_, at) => chosen.includes(-1 - at)),
    };
    const changed = await answer(
      question === "Rename"
        ? api.POST("/api/entity/rename", { body: { key, name } })
        : question === "Merge"
          ? api.POST("/api/entity/merge", { body: { key, others: chosen } })
          : api.POST("/api/entity/split", { body: { key, ...split, name } }),
    );
    if (changed.key !== key) go(`/entities/${changed.key}`, { replace: question !== "Split" });
    session.revision += 1;
  }
</script>

<Corrections
  name={entity.name}
  firstWords={entity.name.split(" ").at(-1)}
  {others}
  parts={entity.documents > 1 || names.length > 1 ? parts : undefined}
  partsName="names and documents"
  {correct}
/>
