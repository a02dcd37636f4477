<!-- @component Plays one of the library's stories. For the editor, a draft is its preview. -->
<script lang="ts">
  import { answer, api } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import Loaded from "../components/Loaded.svelte";
  import { link } from "../state/router.svelte";
  import { session } from "../state/session.svelte";
  import Player from "./Player.svelte";

  let { id }: { id: string } = $props();
  const story = new Loading(() => answer(api.GET("/api/stories/play", { params: { query: { id } } })));
  const name = $derived(encodeURIComponent(id));
</script>

<div class={{ page: !story.value }}>
  <Loaded from={story}>
    {#snippet children(story)}
      <Player {story} addressOf={(step) => link(`/play/${name}`, { step })}>
        {#snippet tools(step)}
          {#if session.isEditor}<a class="button" href={link(`/stories/${name}`, { step })}>Edit</a>{/if}
        {/snippet}
      </Player>
    {/snippet}
  </Loaded>
  {#if story.error}<a href="/play">Choose another story</a>{/if}
</div>
