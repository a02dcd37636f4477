<!-- @component The library's stories, with the pictures and points of interest that they draw on. -->
<script lang="ts">
  import { answer, api, asUpload, type Types } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import Ask from "../components/Ask.svelte";
  import Dialog from "../components/Dialog.svelte";
  import FileButton from "../components/FileButton.svelte";
  import Loaded from "../components/Loaded.svelte";
  import Tabs from "../components/Tabs.svelte";
  import { shortened } from "../components/words";
  import { address, go } from "../state/router.svelte";
  import { session } from "../state/session.svelte";
  import RequestForm from "../stories/RequestForm.svelte";
  import { create, createGenerated, listStories } from "../stories/saving";
  import StoryCards from "../stories/StoryCards.svelte";
  import { newStory, tidy } from "../stories/steps";
  import Pictures from "./Pictures.svelte";
  import Points from "./Points.svelte";

  const PARTS = { "": "Stories", pictures: "Pictures", points: "Points of interest" };
  const part = $derived(address.get("show"));
  const stories = new Loading(() => (void session.revision, listStories()));
  let dialog = $state<"new" | "generate">();
  let doomed = $state.raw<Types["StorySummary"]>();
  let title = $state("");

  const start = (): Promise<void> => create(newStory(title.trim())).then(go);

  async function generate(body: Types["AskedStoryRequest"]): Promise<void> {
    const { story } = await answer(api.POST("/api/stories/generate", { body }));
    go(await createGenerated(story));
    if (story.notice) session.tell(story.notice);
  }

  async function importFile(file: File): Promise<void> {
    const story = await answer(api.POST("/api/stories/read", asUpload(file)));
    const isLaidOut = story.steps.some(({ position }) => position.x || position.y);
    go(await create({ ...(isLaidOut ? story : tidy(story)), published: false }));
  }

  async function remove({ id, revision }: Types["StorySummary"]): Promise<void> {
    await answer(api.POST("/api/stories/delete", { body: { id, revision } })).finally(() => stories.reload());
  }
</script>

<svelte:head><title>Stories · Taleweft</title></svelte:head>

<div class="page stack">
  <div class="row">
    <h1>Stories</h1>
    <FileButton accept=".json" onfiles={([file]) => session.attempt(() => importFile(file))}>Import</FileButton>
    <button onclick={() => (dialog = "generate")}>Generate a story</button>
    <button class="primary" onclick={() => ([dialog, title] = ["new", ""])}>New story</button>
  </div>
  <Tabs parts={PARTS} />
  {#if part === "pictures"}<Pictures />
  {:else if part === "points"}<Points />
  {:else}
    <Loaded from={stories}>
      {#snippet children(all)}
        <StoryCards stories={all} path="/stories">
          {#snippet footer(story)}
            <span class={["tag", { published: story.published }]}>{story.published ? "Published" : "Draft"}</span>
            <button class="quiet small danger" aria-label="Delete {story.title}" onclick={() => (doomed = story)}>
              Delete
            </button>
          {/snippet}
        </StoryCards>
        {#if all.length === 0}
          <div class="empty">
            <h2>Weave your first story</h2>
            <p class="muted">Start a new one from nothing, or generate one from your library and make it your own.</p>
          </div>
        {/if}
      {/snippet}
    </Loaded>
  {/if}
</div>

{#if dialog === "new"}
  <Ask title="New story" verb="Start" bind:typed={title} action={start} onclose={() => (dialog = undefined)}>
    <label class="field"><span>Title</span><input required bind:value={title} /></label>
  </Ask>
{:else if dialog === "generate"}
  <Dialog title="Generate a story" onclose={() => (dialog = undefined)}>
    <RequestForm action="Generate" onask={generate} />
  </Dialog>
{:else if doomed}
  <Ask
    title="Delete “{shortened(doomed.title)}”?"
    verb="Delete"
    action={() => remove(doomed!)}
    onclose={() => (doomed = undefined)}
  >
    <p>This cannot be undone. Its documents and pictures stay in the library.</p>
  </Ask>
{/if}

<style>
  h1 {
    flex: 1 1 20rem;
    margin: 0;
  }
  .published {
    color: var(--thread-2);
  }
</style>
