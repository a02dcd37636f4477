<!-- @component Corrects which mentions of a document are one actor. -->
<script lang="ts">
  import { answer, api, type Types } from "../api/client";
  import type { Listing } from "../components/Choices.svelte";
  import Corrections, { type Question } from "../components/Corrections.svelte";
  import type { Reading } from "./reading.svelte";

  let { reading, actor }: { reading: Reading; actor: Types["Actor"] } = $props();
  const entity = $derived(actor.entity);
  /** The numbers that are ticked are those of this revision. */
  let revision = 0;

  const others: Listing = async (...asked) => {
    const { items, total } = await reading.choices(...asked);
    const rest = items.filter(({ value }) => value !== entity);
    return { items: rest, total: total - items.length + rest.length };
  };

  const mentions: Listing = async (words, top, signal) => {
    const query = { key: reading.key, entity, words, top };
    const { items, total } = await answer(api.GET("/api/document/mentions", { params: { query }, signal }));
    return {
      items: items.map(({ head, unsure, ...shown }) => ({
        value: head,
        ...shown,
        after: shown.after + (unsure ? " (unsure)" : ""),
      })),
      total,
    };
  };

  function correct(question: Question, chosen: number[], name: string): Promise<void> {
    if (question === "Rename") return reading.edit(revision, { edit: "rename", entity, name });
    if (question === "Merge") return reading.edit(revision, { edit: "merge", entity, others: chosen });
    return reading.edit(revision, { edit: "split", entity, heads: chosen, name });
  }
</script>

<Corrections
  name={actor.name}
  {others}
  parts={actor.mentions > 1 ? mentions : undefined}
  partsName="mentions"
  onask={() => (revision = reading.overview.revision)}
  {correct}
/>
