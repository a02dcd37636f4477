<!-- @component The published stories, and for the editor a way to ask for a new one. -->
<script lang="ts">
  import { answer, api } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import Loaded from "../components/Loaded.svelte";
  import { go } from "../state/router.svelte";
  import { session } from "../state/session.svelte";
  import RequestForm from "../stories/RequestForm.svelte";
  import { addressOf, requestInAddress } from "../stories/requests";
  import StoryCards from "../stories/StoryCards.svelte";
  import Generated from "./Generated.svelte";

  const published = new Loading(async () => {
    void session.revision;
    return (await answer(api.GET("/api/stories"))).filter((story) => story.published);
  });
  const request = $derived(session.isEditor ? requestInAddress() : undefined);
</script>

<svelte:head><title>Play · Taleweft</title></svelte:head>

{#if request}
  {#key addressOf(request)}<Generated {request} />{/key}
{:else}
  <div class="page stack">
    <h1>Choose a story</h1>
    <Loaded from={published}>
      {#snippet children(stories)}
        {#if stories.length > 0}<StoryCards {stories} path="/play" />
        {:else}
          <p class="muted">
            No story is published yet.
            {#if session.isEditor}<a href="/stories">Weave one</a>, or ask for one below.{/if}
          </p>
        {/if}
      {/snippet}
    </Loaded>
    {#if session.isEditor}
      <section class="card">
        <h2>Ask for a story</h2>
        <RequestForm action="Tell me" onask={(asked) => go(addressOf(asked))} />
      </section>
    {/if}
  </div>
{/if}

<style>
  .page {
    max-width: 44rem;
  }
  h1,
  p {
    margin: 0;
  }
  section {
    margin-top: 1rem;
  }
</style>
