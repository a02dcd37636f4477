<!-- @component What usually happens in a collection: learning it, its schemas, and what comes next. -->
<script lang="ts">
  import { answer, api } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import CollectionSelect from "../components/CollectionSelect.svelte";
  import Loaded from "../components/Loaded.svelte";
  import { counted } from "../components/words";
  import { loadContents } from "../state/contents.svelte";
  import { address } from "../state/router.svelte";
  import { isActive, session } from "../state/session.svelte";
  import Forecast from "./Forecast.svelte";
  import Schemas from "./Schemas.svelte";

  const contents = loadContents();
  const collection = $derived(address.get("collection"));
  const lessons = new Loading(
    () => {
      void session.revision;
      return answer(api.GET("/api/scripts"));
    },
    { isLasting: true },
  );
  const lesson = $derived(lessons.value?.find((lesson) => lesson.collection === collection));
  const size = $derived(
    (collection ? contents.value?.collections.find(({ name }) => name === collection) : contents.value)?.documents,
  );
  let job = $state<number>();
  const isLearning = $derived(session.jobs.some((it) => it.id === job && isActive(it)));

  async function learn(): Promise<void> {
    const started = await session.attempt(() => answer(api.POST("/api/scripts/learn", { body: { collection } })));
    job = started?.id;
    if (started) void session.follow(started);
  }
</script>

<svelte:head><title>Scripts · Taleweft</title></svelte:head>

<div class="page stack">
  <div class="row">
    <h1 class="grow">Scripts</h1>
    <CollectionSelect collections={contents.value?.collections ?? []} />
  </div>
  <Loaded from={lessons}>
    {#if lesson}
      <p class="row muted">
        Learned from {counted(lesson.documents, "document")}.
        {#if size !== undefined && size !== lesson.documents}There are now {size.toLocaleString("en")}.{/if}
        <button class="small" disabled={isLearning} onclick={learn}>Learn again</button>
      </p>
      {#key lesson.revision}
        <Forecast {collection} />
        <Schemas {lesson} />
      {/key}
    {:else}
      <div class="card empty">
        <h2>What usually happens?</h2>
        <p class="prose muted">
          Texts of one kind tell the same things in the same order: police arrest someone, prosecutors charge them, a
          judge sentences them. Taleweft finds such scripts in your documents.
        </p>
        {#if size}
          <button class="primary" disabled={isLearning} onclick={learn}>
            {isLearning ? "Learning…" : `Learn from ${counted(size, "document")}`}
          </button>
        {:else if contents.value}<a class="button primary" href="/">Add documents first</a>{/if}
      </div>
    {/if}
  </Loaded>
</div>

<style>
  h1,
  .page > p {
    margin: 0;
  }
  h1 {
    flex-basis: 6rem;
  }
  .prose {
    max-width: 34rem;
    margin: 0 auto 1.5rem;
  }
</style>
