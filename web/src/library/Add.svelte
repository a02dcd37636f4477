<!-- @component Adding files, a pasted text or web pages. -->
<script lang="ts" module>
  export const WAYS = { files: "Choose files", text: "Paste text", web: "From the web" };
  export type Way = keyof typeof WAYS;
</script>

<script lang="ts">
  import { answer, api, type Types } from "../api/client";
  import Ask from "../components/Ask.svelte";
  import FileButton from "../components/FileButton.svelte";
  import { counted } from "../components/words";
  import { address } from "../state/router.svelte";
  import { session } from "../state/session.svelte";
  import CollectionField from "./CollectionField.svelte";
  import { isShown, upload } from "./upload";

  interface Props {
    way: Way;
    /** Those that were chosen, or dropped while this was open. */
    files: File[];
    collections: Types["Collection"][];
  }
  let { way, files = $bindable(), collections }: Props = $props();
  let form = $state({
    collection: address.get("collection"),
    textField: "",
    encoding: "",
    any_language: false,
    text: "",
    title: "",
    date: "",
    urls: "",
    topic: "",
    pages: 20,
  });
  const collection = $derived(form.collection.trim());
  const isReady = $derived(way === "files" ? files.length > 0 : (way === "text" ? form.text : form.urls).trim() !== "");

  const choose = (chosen: File[]): void => void (files = chosen.filter(isShown));

  function close(): void {
    files = [];
    address.set({ add: "" });
  }

  async function action(keepUntil: (work: Promise<boolean>) => void): Promise<void> {
    const { any_language, text, title, date, topic, pages } = form;
    const [text_field, encoding] = [form.textField, form.encoding].map((it) => it.trim() || undefined);
    if (way === "files") return upload(files, { collection, text_field, encoding, any_language });
    const urls = (form.urls.match(/\S+/g) ?? []).map((url) => (url.includes("://") ? url : `https://${url}`));
    const call =
      way === "text"
        ? api.POST("/api/documents/paste", { body: { text, title, date, any_language, collection } })
        : api.POST("/api/documents/fetch", { body: { urls, topic, pages, any_language, collection } });
    // The text may yet be refused, or the server stopped before its turn.
    keepUntil(session.follow(await answer(call)));
  }
</script>

<Ask title="Add documents" verb="Add" bind:typed={form} {isReady} {action} onclose={close}>
  <div class="row" role="group" aria-label="Source">
    {#each Object.entries(WAYS) as [own, name] (own)}
      <button type="button" aria-pressed={way === own} onclick={() => address.set({ add: own })}>{name}</button>
    {/each}
  </div>
  {#if way === "files"}
    <div class="picker">
      <div class="row">
        <FileButton multiple onfiles={choose}>Files…</FileButton>
        <FileButton isFolder onfiles={choose}>A folder…</FileButton>
      </div>
      <p class={["small", { muted: files.length === 0 }]} role="status">
        {#if files.length === 0}Text, office files, PDF, mail, web pages, e-books or tables, also in archives
        {:else}<strong>{files.length === 1 ? files[0].name : counted(files.length, "file")}</strong>{/if}
      </p>
    </div>
  {:else if way === "text"}
    <label class="field"><span>Text</span><textarea class="prose" rows="7" bind:value={form.text}></textarea></label>
    <div class="row">
      <label class="field grow"><span>Title (optional)</span><input bind:value={form.title} /></label>
      <label class="field"><span>Written on (optional)</span><input type="date" bind:value={form.date} /></label>
    </div>
  {:else}
    <label class="field">
      <span>Addresses, one on each line</span><textarea rows="3" placeholder="https://" bind:value={form.urls}
      ></textarea>
    </label>
    <div class="row">
      <label class="field grow"><span>Also follow links about (optional)</span><input bind:value={form.topic} /></label>
      {#if form.topic}
        <label class="field">
          <span>Most pages</span><input type="number" min="1" max="5000" bind:value={form.pages} />
        </label>
      {/if}
    </div>
  {/if}
  <CollectionField label="Collection (optional)" {collections} bind:value={form.collection} />
  <details>
    <summary class="small muted">More options</summary>
    <div class="row options">
      {#if way === "files"}
        <label class="field grow">
          <span>Text column</span><input placeholder="text" bind:value={form.textField} />
        </label>
        <label class="field grow"><span>Encoding</span><input placeholder="utf-8" bind:value={form.encoding} /></label>
      {/if}
      <label class="row small">
        <input type="checkbox" bind:checked={form.any_language} /> Any language: read what does not look like English
      </label>
    </div>
  </details>
</Ask>

<style>
  .picker {
    display: grid;
    justify-items: center;
    gap: 0.6rem;
    padding: 1.5rem 1rem;
    border-radius: var(--radius);
    background: var(--sunken);
    text-align: center;
    overflow-wrap: anywhere;
  }
  .options {
    margin-top: 0.5rem;
  }
  .options .row {
    flex: 100%;
    flex-wrap: nowrap;
  }
</style>
