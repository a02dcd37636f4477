<!-- @component What usually happens, in general or in a collection: learning it, its schemas, and what comes next. -->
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
  /** The built-in scripts are shown until the user has learned their own, and then on request. */
  const general = $derived(!lesson || address.get("general") === "true");
  const size = $derived(
    (collection ? contents.value?.collections.find(({ name }) => name === collection) : contents.value)?.documents,
  );
  let job = $state<number>();
  const isLearning = $derived(session.jobs.some((it) => it.id === job && isActive(it)));

  async function learn(): Promise<void> {
    const started = await session.attempt(() => answer(api.POST("/api/scripts/learn", { body: { collection } })));
    job = started?.id;
    if (started) address.narrow({ general: "" });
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
      <div class="row small" role="group" aria-label="Whose scripts">
        <button aria-pressed={!general} onclick={() => address.narrow({ general: "" })}>Your documents</button>
        <button aria-pressed={general} onclick={() => address.narrow({ general: "true" })}>Built in</button>
      </div>
    {/if}
    {#if lesson && !general}
      <p class="row muted">
        Learned from {counted(lesson.documents, "document")}.
        {#if size !== undefined && size !== lesson.documents}There are now {size.toLocaleString("en")}.{/if}
        <button class="small" disabled={isLearning} onclick={learn}>Learn again</button>
      </p>
    {:else}
      <p class="muted">
        Texts of one kind tell the same things in the same order: police arrest someone, prosecutors charge them, a
        judge sentences them. These built-in scripts were learned from news, lives, film plots and tales.
      </p>
      {#if !lesson && size}
        <p>
          <button class="primary" disabled={isLearning} onclick={learn}>
            {isLearning ? "Learning…" : `Learn from ${counted(size, "document")}`}
          </button>
        </p>
      {:else if !lesson && contents.value}
        <p class="muted"><a href="/">Add documents</a> to learn their own.</p>
      {/if}
    {/if}
    {#key general || lesson?.revision}
      <Forecast {collection} {general} />
      <Schemas {collection} {general} isEmpty={!general && lesson?.schemas === 0} />
    {/key}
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
</style>
