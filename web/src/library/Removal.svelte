<!-- @component Asks before documents are removed, and says first what else that touches. -->
<script lang="ts">
  import { answer, api } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import Ask from "../components/Ask.svelte";
  import Loaded from "../components/Loaded.svelte";
  import { brief, shortened } from "../components/words";
  import { FINDINGS_STORY } from "../state/findings.svelte";

  interface Props {
    documents: number[];
    /** The documents, in words. */
    what: string;
    action: () => Promise<void>;
    onclose: () => void;
  }
  let { documents, what, action, onclose }: Props = $props();
  const entailed = new Loading((signal) => answer(api.POST("/api/documents/removal", { body: { documents }, signal })));
</script>

<Ask title="Remove {what}?" verb="Remove" isReady={entailed.value !== undefined} {action} {onclose}>
  <p>This cannot be undone. Earlier versions and corrections go too. Your own files are not touched.</p>
  <Loaded from={entailed}>
    {#snippet children({ stories, scripts })}
      {#if stories.length > 0}
        <div class="notice problem">
          {stories.length === 1
            ? "This story keeps the words that it quotes"
            : "These stories keep the words that they quote"}, until you take them out there:
          <ul aria-label="Stories">
            {#each stories as { id, title, published } (id)}
              <li>
                <a href={id === FINDINGS_STORY ? "/findings" : `/stories/${encodeURIComponent(id)}`}>
                  {shortened(title) || "Untitled"}
                </a>
                {#if published}<strong class="small">(published)</strong>{/if}
              </li>
            {/each}
          </ul>
        </div>
      {/if}
      {#if scripts.length > 0}
        <p>
          The scripts of {scripts.map((name) => brief(name) || "the whole library").join(" and ")} must be learned again.
        </p>
      {/if}
    {/snippet}
  </Loaded>
</Ask>

<style>
  ul {
    margin: 0.4rem 0 0;
    padding-left: 1.2rem;
  }
  li {
    padding-block: 0.15rem;
  }
</style>
