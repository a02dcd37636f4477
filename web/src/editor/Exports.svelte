<!-- @component Downloads the story in any format. -->
<script lang="ts">
  import { Attempt } from "../api/attempt.svelte";
  import { api, type Types } from "../api/client";
  import { download } from "../api/download";
  import Dialog from "../components/Dialog.svelte";
  import CutOff from "./CutOff.svelte";
  import type { Draft } from "./draft.svelte";

  let { draft, onchoose, onclose }: { draft: Draft; onchoose: (step: string) => void; onclose: () => void } = $props();
  const attempt = new Attempt();

  const FORMATS: Record<Types["AskedExportFormat"], [string, string]> = {
    html: ["Web page", "One file with branches, pictures, map and timeline. It plays offline."],
    markdown: ["Markdown", "The text, for an article or a content system."],
    docx: ["Word", "The text with its sources, without pictures."],
    timelinejs: ["TimelineJS", "For Knight Lab’s timeline. Needs a date."],
    storymapjs: ["StoryMapJS", "For Knight Lab’s map. Needs a place."],
    twee: ["Twine", "Twee 3, to go on with the branches in Twine."],
    geojson: ["GeoJSON", "The places, for any map program."],
    json: ["Taleweft JSON", "What readers get, to import into another library."],
  };

  async function save(format: keyof typeof FORMATS): Promise<void> {
    await draft.save();
    const body = { name: draft.id, story: draft.story, format };
    await download(api.POST("/api/stories/export", { body, parseAs: "blob" }));
  }
</script>

<Dialog title="Export" {onclose}>
  <div class="stack">
    <CutOff {draft} {onchoose} />
    {#if attempt.problem}<div class="notice problem" role="alert">{attempt.problem}</div>{/if}
    {#each Object.entries(FORMATS) as [format, [name, use]] (format)}
      <button onclick={() => attempt.run(() => save(format as keyof typeof FORMATS))}>
        <strong>{name}</strong> <span class="muted small">{use}</span>
      </button>
    {/each}
  </div>
</Dialog>

<style>
  .stack {
    gap: 0.4rem;
  }
  button {
    display: grid;
    justify-content: start;
    gap: 0;
    border-color: var(--line);
    font-weight: 400;
    text-align: left;
  }
</style>
