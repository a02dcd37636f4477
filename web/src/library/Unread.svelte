<!-- @component The files that could not be read, since no search finds what they hold. -->
<script lang="ts">
  import { answer, api } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import { counted } from "../components/words";
  import { session } from "../state/session.svelte";

  let { collection }: { collection: string } = $props();
  const unread = new Loading((signal) => {
    void session.revision;
    return answer(api.GET("/api/library/unread", { params: { query: { collection } }, signal }));
  });
  const items = $derived(unread.value ?? []);

  async function dismiss(): Promise<void> {
    await answer(api.POST("/api/library/unread/dismiss", { body: { sources: items.map(({ source }) => source) } }));
    unread.reload();
  }
</script>

{#if items.length > 0}
  <details class="notice problem">
    <summary>{counted(items.length, "file")} could not be read, or only in part</summary>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must reach what scrolls) -->
    <ul class="small" aria-label="Files that were not read" tabindex="0">
      {#each items as { source, cause, problems } (source)}
        <li><strong>{source}</strong>: {cause}{problems > 1 ? ` (and ${problems - 1} more)` : ""}</li>
      {/each}
    </ul>
    <div class="row small">
      <span class="grow muted">No search finds what is missing. A file leaves this list once it is added whole.</span>
      <button class="slim" onclick={() => session.attempt(dismiss)}>Clear the list</button>
    </div>
  </details>
{/if}

<style>
  summary {
    cursor: pointer;
  }
  ul {
    max-height: 16rem;
    margin: 0.5rem 0;
    padding-left: 1.1rem;
    overflow-y: auto;
    overflow-wrap: anywhere;
  }
</style>
