<!-- @component The library's pictures: to add, find, describe and delete, and with `onchoose` to pick one. -->
<script lang="ts">
  import { answer, api, asUpload, messageOf, type Types } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import Ask from "../components/Ask.svelte";
  import FileButton from "../components/FileButton.svelte";
  import Loaded from "../components/Loaded.svelte";
  import { pictureAddress } from "../stories/pictures";
  import { redraw } from "./redraw";

  type Stored = Types["StoredPicture"];
  let { current, onchoose }: { current?: string; onchoose?: (picture: Types["Picture"]) => void } = $props();

  const WORDS = [
    ["caption", "Caption"],
    ["credit", "Credit"],
    ["alt", "Alternative text: what it shows"],
  ] as const;
  let text = $state("");
  let open = $state<Stored>();
  let problem = $state("");
  let isDeleting = $state(false);
  let waiting: Stored | undefined;
  let saving = Promise.resolve();
  const pictures = new Loading((signal) => answer(api.GET("/api/pictures", { params: { query: { text } }, signal })));

  /** One after the other, since each needs the revision of the last. A dialog would hide the tray's message. */
  function attempt(action: () => Promise<unknown>): void {
    problem = "";
    saving = saving.then(action).then(
      () => pictures.reload(),
      (error: unknown) => void (problem = messageOf(error)),
    );
  }

  function add(files: File[]): void {
    for (const file of files) {
      attempt(async () => {
        const added = await redraw(file)
          .then((blob) => answer(api.POST("/api/pictures/add", asUpload(blob))))
          .catch((error: Error) => {
            throw new Error(`Cannot add ${file.name}: ${error.message}`);
          });
        if (files.length === 1) open = added;
      });
    }
  }

  /** Saves as the user types. What is typed during one save goes in the next. */
  function describe(stored: Stored): void {
    if (waiting === stored) return;
    waiting = stored;
    attempt(async () => {
      waiting = undefined;
      stored.revision = (await answer(api.POST("/api/pictures/describe", { body: stored }))).revision;
    });
  }

  function remove(stored: Stored): void {
    attempt(async () => {
      await answer(api.POST("/api/pictures/delete", { body: { id: stored.picture.id, revision: stored.revision } }));
      open = undefined;
    });
  }

  function done(event: Event, stored: Stored): void {
    event.preventDefault();
    onchoose?.($state.snapshot(stored.picture));
    open = undefined;
  }

  const focus = (element: HTMLElement): void => element.querySelector("input")?.focus();
</script>

<div class="stack">
  {#if problem}<div class="notice problem" role="alert">{problem}</div>{/if}
  {#if open}
    {const stored = $derived(open)}
    <form class="stack" onsubmit={(event) => done(event, stored)} {@attach focus}>
      <img class="large" src={pictureAddress(stored.picture)} alt={stored.picture.alt} />
      {#each WORDS as [field, name] (field)}
        <label class="field">
          <span>{name}</span>
          <input bind:value={stored.picture[field]} oninput={() => describe(stored)} />
        </label>
      {/each}
      <div class="row">
        <button class="primary">{onchoose ? "Use this picture" : "Done"}</button>
        {#if onchoose}<button type="button" onclick={() => (open = undefined)}>All pictures</button>{/if}
        <span class="grow"></span>
        <button class="quiet danger" type="button" onclick={() => (isDeleting = true)}> Delete </button>
      </div>
    </form>
    {#if isDeleting}
      <Ask
        title="Delete this picture?"
        verb="Delete"
        action={() => remove(stored)}
        onclose={() => (isDeleting = false)}
      >
        <p>This cannot be undone.</p>
      </Ask>
    {/if}
  {:else}
    <div class="row">
      <input
        class="grow"
        type="search"
        aria-label="Search the pictures"
        placeholder="Search captions and credits"
        bind:value={text}
      />
      <FileButton accept="image/*" multiple onfiles={add}>Add pictures</FileButton>
    </div>
    <Loaded from={pictures}>
      {#snippet children(found)}
        <ul class="plain">
          {#each found as stored (stored.picture.id)}
            <li>
              <button
                aria-pressed={onchoose && stored.picture.id === current}
                onclick={() => (open = structuredClone(stored))}
              >
                <img src={pictureAddress(stored.picture)} alt="" loading="lazy" />
                <span class="small clipped">{stored.picture.caption || stored.picture.alt || "No caption"}</span>
              </button>
            </li>
          {/each}
        </ul>
        {#if found.length === 0}
          <p class="muted empty">
            {text.trim() ? "No picture has these words." : "No pictures yet. Add photos, scans or old maps."}
          </p>
        {/if}
      {/snippet}
    </Loaded>
  {/if}
</div>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(9rem, 1fr));
    gap: 0.6rem;
  }
  li button {
    display: block;
    width: 100%;
    padding: 0;
    overflow: hidden;
    border-color: var(--line);
  }
  li img {
    display: block;
    width: 100%;
    aspect-ratio: 4 / 3;
    object-fit: cover;
  }
  li span {
    display: block;
    padding: 0.3rem 0.5rem;
    text-align: left;
  }
  form {
    max-width: 34rem;
  }
  .large {
    max-width: 100%;
    max-height: 14rem;
    border-radius: var(--radius);
  }
</style>
