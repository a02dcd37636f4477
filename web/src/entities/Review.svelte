<!-- @component The likeliest mistakes in who is who, one question at a time, for one document or a collection. -->
<script lang="ts">
  import { Attempt } from "../api/attempt.svelte";
  import { answer, api, hasStatus, messageOf, type Types } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import CollectionSelect from "../components/CollectionSelect.svelte";
  import { isShortcut } from "../components/keys";
  import Loaded from "../components/Loaded.svelte";
  import Marked from "../components/Marked.svelte";
  import More from "../components/More.svelte";
  import { counted, shortened, spanOf } from "../components/words";
  import { loadContents } from "../state/contents.svelte";
  import { undo } from "../state/corrections";
  import { address, link } from "../state/router.svelte";
  import { session } from "../state/session.svelte";

  const contents = loadContents();
  const key = $derived(Number(address.get("key")) || undefined);
  const collection = $derived(address.get("collection"));
  const skip = $derived(Math.max(0, Math.floor(Number(address.get("skip"))) || 0));
  const top = $derived(address.top(5));
  const queue = new Loading(
    async (signal) => {
      void session.revision;
      const query = { key, collection, top: skip + 1 };
      const { items, total } = await answer(api.GET("/api/review", { params: { query }, signal }));
      return { asked: items.at(query.top - 1), total };
    },
    { isLasting: true },
  );
  const made = new Loading((signal) => {
    void session.revision;
    return answer(api.GET("/api/corrections", { params: { query: { key, top } }, signal }));
  });
  const attempt = new Attempt();
  /** A key that is pressed before the next question is there would answer it unread. */
  const isBusy = $derived(attempt.isBusy || queue.isPending || made.isPending);

  async function reply(accept: boolean): Promise<void> {
    const asked = queue.value?.asked;
    if (!asked) return;
    const body = { key, collection, id: asked.id, accept };
    try {
      await answer(api.POST("/api/review/answer", { body }));
    } catch (error) {
      if (!hasStatus(error, 404)) throw error;
      session.tell("That question was settled meanwhile.");
    }
    session.revision += 1;
  }

  /** Where a text has a name, or else its last word, so that the eye finds it. */
  function placesOf(name: string, text: string): { start: number; end: number }[] {
    const words = text.includes(name) ? name : name.split(" ").at(-1)!;
    const at = text.indexOf(words);
    return at < 0 ? [] : [spanOf({ start: [...text.slice(0, at)].length, text: words })];
  }

  const ACTIONS: Record<string, (() => unknown) | undefined> = {
    y: () => reply(true),
    n: () => reply(false),
    l: () => queue.value?.asked && address.set({ skip: skip + 1 }),
    u: () => made.value?.items[0] && undo(made.value.items[0]),
  };
  const act = (work: () => unknown): unknown => isBusy || attempt.run(work);

  function onkeydown(event: KeyboardEvent): void {
    const action = ACTIONS[event.key.toLowerCase()];
    if (action && !event.repeat && !isShortcut(event) && !(event.target instanceof HTMLSelectElement)) act(action);
  }
</script>

<svelte:head><title>Review the cast · Taleweft</title></svelte:head>
<svelte:window {onkeydown} />

{#snippet choice(letter: string, name: string)}
  <button aria-keyshortcuts={letter} aria-disabled={isBusy} onclick={() => act(ACTIONS[letter]!)}>
    {name} <kbd aria-hidden="true">{letter.toUpperCase()}</kbd>
  </button>
{/snippet}

{#snippet side({ name, mentions, documents, entity, passages }: Types["Side"])}
  <div class="card">
    <h3>
      {#if entity}<a href="/entities/{entity}">{shortened(name)}</a>{:else}{shortened(name)}{/if}
    </h3>
    <span class="small muted">{counted(mentions, "mention")}{key ? "" : ` in ${counted(documents, "document")}`}</span>
    {#each passages as { document, start, text }, at (at)}
      <p class="prose">
        <Marked {text} start={0} marks={placesOf(name, text)} />
        <a class="small" href={link(`/documents/${document.key}`, { at: start })}>
          {key ? "Read on" : shortened(document.title, 60)}
        </a>
      </p>
    {/each}
  </div>
{/snippet}

<div class="page stack">
  <div class="row">
    <h1 class="grow">Review the cast</h1>
    {#if key}<a href={link(`/documents/${key}`, { tab: "actors" })}>Back to the document</a>
    {:else}<CollectionSelect collections={contents.value?.collections ?? []} />{/if}
  </div>
  <Loaded from={queue} meanwhile="Looking for likely mistakes…">
    {#snippet children({ asked, total })}
      <section class="stack" aria-label="Question" aria-busy={isBusy}>
        <div role="status">
          {#if asked}
            <span class="small muted">{counted(total - skip, "question")} left, the likeliest mistakes first</span>
            <h2>{asked.question}</h2>
            <span class="muted">{messageOf(asked.reason)}</span>
          {:else}
            <h2>No question is left</h2>
          {/if}
        </div>
        <div class="row choices">
          {#if asked}
            {@render choice("y", asked.kind === "merge" ? "Yes, merge" : "Yes, split")}
            {@render choice("n", asked.kind === "merge" ? "No, keep apart" : "No, keep as one")}
            {@render choice("l", "Later")}
          {:else if total > 0}
            <button onclick={() => address.set({ skip: "" })}>Go back to the {total} for later</button>
          {/if}
          <span class="grow"></span>
          {#if made.value?.total}{@render choice("u", "Undo")}{/if}
        </div>
        {#if attempt.problem}<p class="notice problem" role="alert">{attempt.problem}</p>{/if}
        <div class="sides">
          {#each asked?.sides ?? [] as own, at (at)}{@render side(own)}{/each}
        </div>
      </section>
    {/snippet}
  </Loaded>
  {#if made.value?.total}
    <section aria-labelledby="made">
      <h2 id="made">Your corrections</h2>
      <ul class="plain">
        {#each made.value.items as correction (correction.number)}
          <li class="row">
            <span class="grow">{correction.description}</span>
            <button class="slim" onclick={() => act(() => undo(correction))}>Take back</button>
          </li>
        {/each}
      </ul>
      <More of={made.value} />
    </section>
  {/if}
</div>

<style>
  h1,
  h3,
  [role="status"] h2 {
    margin: 0;
  }
  h1 {
    flex-basis: 14rem;
  }
  /* The buttons stay under the pointer from one question to the next. */
  [role="status"] {
    min-height: 5rem;
  }
  [aria-busy="true"] .sides {
    opacity: 0.6;
    transition: opacity 0.2s 0.3s;
  }
  .sides {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
    gap: 0.75rem;
    margin-bottom: 1rem;
  }
  .prose {
    margin: 0.6rem 0 0;
    font-size: 1rem;
    line-height: 1.45;
  }
  .choices button:nth-child(-n + 2) {
    min-width: 10.5rem;
  }
  kbd {
    padding: 0 0.35rem;
    border: 1px solid var(--line);
    border-radius: 0.25rem;
    color: var(--muted);
    font: 0.78rem var(--sans);
  }
  @media (pointer: coarse) {
    kbd {
      display: none;
    }
  }
  li {
    padding: 0.3rem 0;
    border-top: 1px solid var(--line);
  }
</style>
