<!-- @component The dialog that corrects a document's title, date, author and genre. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { answer, api, type Types } from "../api/client";
  import Ask from "../components/Ask.svelte";
  import { GENRES } from "../components/genres";
  import { session } from "../state/session.svelte";

  let { key, details, onclose }: { key: number; details: Types["Details"]; onclose: () => void } = $props();
  const { title, author, date, genre } = untrack(() => details);
  const given = { title: title ?? "", author: author ?? "", date: date ?? "", genre };
  let form = $state({ ...given, withdraw: false });
  /** Only these are sent, so that the others keep what the file or another tab says. */
  const changed = $derived(
    (["title", "author", "date", "genre"] as const).filter((name) => form[name] !== given[name]),
  );

  async function save(): Promise<void> {
    const details = form.withdraw ? { withdraw: true } : Object.fromEntries(changed.map((name) => [name, form[name]]));
    await answer(api.POST("/api/documents/correct", { body: { documents: [key], details } }));
    session.revision += 1;
  }
</script>

<Ask
  title="Details"
  verb="Save"
  bind:typed={form}
  isReady={form.withdraw || changed.length > 0}
  action={save}
  {onclose}
>
  {#if !form.withdraw}
    <label class="field"><span>Title</span><input bind:value={form.title} /></label>
    <label class="field"><span>Author</span><input bind:value={form.author} /></label>
    <div class="row">
      <label class="field grow">
        <span>Date</span><input placeholder="2024-03-31, 2024-03 or 2024" bind:value={form.date} />
      </label>
      <label class="field">
        <span>Genre</span>
        <select bind:value={form.genre}>
          {#each Object.entries(GENRES) as [value, name] (value)}<option {value}>{name}</option>{/each}
        </select>
      </label>
    </div>
    <p class="small muted">Words such as “on Tuesday” are counted from the date. Your own file is not changed.</p>
  {/if}
  {#if details.corrected.length > 0}
    <label class="small">
      <input type="checkbox" bind:checked={form.withdraw} /> Go back to what the file says ({details.corrected.join(
        ", ",
      )})
    </label>
  {/if}
</Ask>
