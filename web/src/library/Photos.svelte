<!-- @component The library's photos, the last added first. -->
<script lang="ts">
  import { answer, api } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import Loaded from "../components/Loaded.svelte";
  import More from "../components/More.svelte";
  import { address } from "../state/router.svelte";
  import { scopeInAddress } from "../state/scope.svelte";
  import { session } from "../state/session.svelte";
  import Gallery from "./Gallery.svelte";

  const scope = scopeInAddress();
  const top = $derived(address.top(24));
  const photos = new Loading((signal) => {
    void session.revision;
    return answer(api.GET("/api/documents", { params: { query: { ...scope, pictures: true, top } }, signal }));
  });
</script>

<Loaded from={photos}>
  {#snippet children(found)}
    {#if found.total === 0}<p class="empty muted">There are no photos here. Add them as you add other files.</p>{/if}
    <Gallery photos={found.items.map((photo) => ({ ...photo, caption: photo.opening }))} />
    <More of={found} />
  {/snippet}
</Loaded>
