<!-- @component The passages that were kept, to be ordered, annotated and handed on. -->
<script lang="ts">
  import { tick } from "svelte";
  import { Attempt } from "../api/attempt.svelte";
  import { api, type Types } from "../api/client";
  import { download } from "../api/download";
  import Ask from "../components/Ask.svelte";
  import Loaded from "../components/Loaded.svelte";
  import Note from "../components/Note.svelte";
  import SaveTable from "../components/SaveTable.svelte";
  import { counted, shortened } from "../components/words";
  import { findings } from "../state/findings.svelte";
  import { go } from "../state/router.svelte";
  import { session } from "../state/session.svelte";
  import { sourceAddress } from "../stories/sources";
  import { createGenerated } from "../stories/saving";

  type Finding = Types["Finding"];
  const items = $derived(findings.list.value?.items ?? []);
  const attempt = new Attempt();
  let notedId = $state<string>();
  const noted = $derived(items.find(({ id }) => id === notedId));
  let doomed = $state.raw<Finding[]>();
  let announcement = $state("");
  let heading: HTMLElement;

  findings.list.reload();

  const save = (story: Types["Story"], format: Types["AskedExportFormat"]): Promise<void> =>
    download(api.POST("/api/stories/export", { body: { name: "findings", story, format }, parseAs: "blob" }));

  function row({ note, passage, file, citation }: Finding): Record<string, unknown> {
    const { text, clarified, page, timecode, start, end, credit } = passage;
    const { title, author, outlet, date } = credit;
    return { note, text, clarified, citation, title, author, outlet, date, page, timecode, document: file, start, end };
  }

  async function move(at: number, step: -1 | 1, button: HTMLElement): Promise<void> {
    if (!items[at + step]) return;
    const { id } = items[at];
    await attempt.run(() => findings.reorder(id, items[step < 0 ? at - 1 : at + 2]?.id));
    announcement = `Now ${items.findIndex((it) => it.id === id) + 1} of ${items.length}`;
    // An element that is moved loses the focus.
    await tick();
    button.focus();
  }

  async function remove(): Promise<void> {
    await findings.remove(doomed!.map(({ id }) => id));
    setTimeout(() => heading.focus({ preventScroll: true }));
  }
</script>

<svelte:head><title>Findings · Taleweft</title></svelte:head>

<div class="page stack">
  <h1 tabindex="-1" bind:this={heading}>Findings</h1>
  <Loaded from={findings.list}>
    {#snippet children({ story })}
      {#if items.length === 0}
        <div class="empty">
          <h2>Nothing is kept yet</h2>
          <p class="muted">
            Press <strong>Keep</strong> beside a passage in a <a href="/">search</a>, on a person’s page or in a
            document. It waits here with its source, for your notes.
          </p>
        </div>
      {:else}
        <div class="row">
          <span class="grow muted count">{counted(items.length, "passage")}</span>
          <button class="slim" onclick={() => attempt.run(() => save(story, "docx"))}>Save for Word</button>
          <button class="slim" onclick={() => attempt.run(() => save(story, "markdown"))}>Save as Markdown</button>
          <SaveTable name="findings" {items} {row} />
          <button class="primary" onclick={() => attempt.run(() => createGenerated(story).then(go))}>
            Open as a story
          </button>
        </div>
        {#if attempt.problem}<p class="notice problem" role="alert">{attempt.problem}</p>{/if}
        <ol class="plain stack" aria-label="Findings">
          {#each items as finding, at (finding.id)}
            {const { id, note, passage, key, citation } = $derived(finding)}
            <li class="card">
              <div class="order">
                {#each [-1, 1] as const as step (step)}
                  <button
                    class="quiet"
                    data-repeats
                    aria-label={step < 0 ? "Move up" : "Move down"}
                    aria-disabled={!items[at + step]}
                    onclick={({ currentTarget }) => move(at, step, currentTarget)}
                  >
                    {step < 0 ? "↑" : "↓"}
                  </button>
                {/each}
              </div>
              <div class="grow">
                {#if note}<p class="note">{note}</p>{/if}
                <blockquote class="prose">{passage.clarified ?? passage.text}</blockquote>
                <p class="small muted"><cite>{citation}</cite>{key === null ? " · no longer in the library" : ""}</p>
                <div class="row">
                  <button class="slim" onclick={() => (notedId = id)}>{note ? "Edit the note" : "Add a note"}</button>
                  {#if key !== null}
                    <button class="slim" onclick={() => session.attempt(() => sourceAddress(passage).then(go))}>
                      Open the source
                    </button>
                  {/if}
                  <button class="slim" onclick={() => (doomed = [finding])}>Remove</button>
                </div>
              </div>
            </li>
          {/each}
        </ol>
        <div><button class="quiet small danger" onclick={() => (doomed = items)}>Remove all</button></div>
      {/if}
    {/snippet}
  </Loaded>
  <p class="hidden" role="status">{announcement}</p>
</div>

{#if noted}<Note finding={noted} onclose={() => (notedId = undefined)} />{/if}
{#if doomed}
  <Ask
    title={doomed.length === 1 ? "Remove this finding?" : `Remove all ${doomed.length} findings?`}
    verb="Remove"
    action={remove}
    onclose={() => (doomed = undefined)}
  >
    {#if doomed.length === 1}<p class="prose muted">{shortened(doomed[0].passage.text, 300)}</p>{/if}
    <p>Notes go too, and this cannot be undone. Documents and stories stay as they are.</p>
  </Ask>
{/if}

<style>
  .page {
    max-width: 56rem;
  }
  h1 {
    margin: 0;
    outline: none;
  }
  .count {
    min-width: 6rem;
  }
  li {
    display: flex;
    gap: 0.5rem;
    padding-left: 0.4rem;
  }
  .order {
    display: grid;
    align-content: start;
  }
  [aria-disabled="true"] {
    opacity: 0.3;
    cursor: default;
  }
  p,
  blockquote {
    margin: 0 0 0.4rem;
  }
  blockquote {
    padding-left: 0.8rem;
    border-left: 3px solid var(--line);
  }
  .note {
    font-weight: 600;
    white-space: pre-line;
  }
  cite {
    font-style: normal;
    overflow-wrap: anywhere;
  }
</style>
