<!-- @component Asks whether an unsure word in a sentence means an entity. One press settles it, and can be undone. -->
<script lang="ts">
  import { Attempt } from "../api/attempt.svelte";
  import { answer, api, type Types } from "../api/client";
  import { brief } from "../components/words";
  import { announce } from "../state/corrections";

  let { entity, episode }: { entity: Types["LibraryEntity"]; episode: Types["Episode"] } = $props();
  const attempt = new Attempt();
  const word = $derived.by(() => {
    const { doubted, start, text } = episode;
    return doubted ? `“${[...text].slice(doubted.start - start, doubted.end - start).join("")}”` : "this";
  });

  function judge(right: boolean): Promise<void> {
    const body = { key: entity.key, document: episode.document.key, start: episode.start, right };
    return attempt.run(async () => announce(await answer(api.POST("/api/entity/judge", { body }))));
  }
</script>

<div class="row small" role="group" aria-label="Unsure">
  <span><strong>Unsure:</strong> is {word} {brief(entity.name)}?</span>
  <button class="slim" onclick={() => judge(true)}>Yes</button>
  <button class="slim" onclick={() => judge(false)}>No</button>
  {#if attempt.problem}<span role="alert">{attempt.problem}</span>{/if}
</div>

<style>
  div {
    margin-top: 0.25rem;
  }
</style>
