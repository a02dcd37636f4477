<!-- @component The texts that a document has had, with one of them open to be read and restored. -->
<script lang="ts">
  import { Attempt } from "../api/attempt.svelte";
  import { answer, api } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import Loaded from "../components/Loaded.svelte";
  import { counted, shortened } from "../components/words";
  import { address, go, link } from "../state/router.svelte";
  import { session } from "../state/session.svelte";

  let { id }: { id: string } = $props();
  const key = $derived(Number(id));
  const history = new Loading(
    async (signal) => {
      void session.revision;
      const options = { params: { query: { key } }, signal };
      const calls = [
        answer(api.GET("/api/document", options)),
        answer(api.GET("/api/document/versions", options)),
      ] as const;
      const [{ heading }, versions] = await Promise.all(calls);
      return { title: heading.title, versions };
    },
    { isLasting: true },
  );
  const versions = $derived(history.value?.versions ?? []);
  const shown = $derived(
    versions.find(({ number }) => number === Number(address.get("version"))) ?? versions.find((it) => !it.replaced),
  );
  const number = $derived(shown?.number);
  const opened = new Loading(async (signal) => {
    if (number === undefined) return undefined;
    const query = { key, version: number };
    return { ...query, ...(await answer(api.GET("/api/document/version", { params: { query }, signal }))) };
  });
  const [start, end] = $derived(["start", "end"].map((name) => Number(address.get(name)) || 0));
  const restoring = new Attempt();

  async function restore(version: number): Promise<void> {
    await answer(api.POST("/api/document/restore", { body: { key, version } }));
    session.tell(`Version ${version} is the current one again. The other is kept.`);
    go(`/documents/${key}`);
  }

  /** The text before, in and after the quoted words. Offsets count code points, and a string's own do not. */
  function cut(text: string): string[] {
    const letters = end > start ? [...text] : [];
    return end > start ? [[0, start], [start, end], [end]].map((part) => letters.slice(...part).join("")) : [text];
  }

  const when = (time: string): string =>
    new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
</script>

<svelte:head><title>{history.value?.title ?? "Versions"} · Taleweft</title></svelte:head>

<div class="page stack">
  <a href="/documents/{key}">← The document</a>
  <Loaded from={history}>
    {#snippet children({ title })}
      <h1>{shortened(title)}</h1>
      <div class="columns">
        <nav aria-label="Versions">
          {#each versions.toReversed() as { number, replaced, words } (number)}
            <a
              class="card"
              href={link(`/documents/${key}/versions`, { version: number })}
              aria-current={number === shown?.number ? "page" : undefined}
            >
              <strong>Version {number}</strong>
              <span class="small muted">
                {counted(words, "word")} · {replaced ? `until ${when(replaced)}` : "current"}
              </span>
            </a>
          {/each}
        </nav>
        <section class="stack" aria-label="Text" aria-busy={opened.isPending}>
          <Loaded from={opened}>
            {#snippet children(found)}
              {const [before, quoted, after] = $derived(cut(found!.text))}
              {#if versions.find(({ number }) => number === found!.version)?.replaced}
                <div class="notice row">
                  <span class="grow">
                    This is an earlier version.{quoted ? " The current one no longer has the marked words." : ""}
                  </span>
                  <button class="primary" onclick={() => restoring.run(() => restore(found!.version))}>Restore</button>
                </div>
                {#if restoring.problem}<div class="notice problem" role="alert">{restoring.problem}</div>{/if}
              {/if}
              <div class="card prose">
                {before}{#if quoted}<mark {@attach (it) => it.scrollIntoView({ block: "center" })}>
                    {quoted}
                  </mark>{after}{/if}
              </div>
            {/snippet}
          </Loaded>
        </section>
      </div>
    {/snippet}
  </Loaded>
</div>

<style>
  h1 {
    margin: 0;
  }
  .columns {
    display: grid;
    grid-template-columns: 19rem minmax(0, 1fr);
    align-items: start;
    gap: 1rem 1.5rem;
  }
  nav,
  nav a {
    display: grid;
  }
  nav {
    gap: 0.4rem;
  }
  nav a {
    padding: 0.5rem 0.8rem;
    color: inherit;
    text-decoration: none;
  }
  nav a:is(:hover, [aria-current]) {
    border-color: var(--accent);
  }
  nav a[aria-current] {
    background: var(--accent-wash);
  }
  /* It stays in sight when the page opens at the quoted words. */
  .notice.row {
    position: sticky;
    top: calc(var(--header) + 0.25rem);
  }
  .prose {
    white-space: pre-wrap;
  }
  @media (max-width: 50rem) {
    .columns {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
