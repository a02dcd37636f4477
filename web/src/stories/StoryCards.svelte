<!-- @component Stories as cards, the latest first. Each leads to its id under `path`. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Types } from "../api/client";
  import { counted, shortened } from "../components/words";
  import { pictureAddress } from "./pictures";
  import { KINDS } from "./requests";

  type Summary = Types["StorySummary"];
  let { stories, path, footer }: { stories: Summary[]; path: string; footer?: Snippet<[Summary]> } = $props();
</script>

<ul class="plain">
  {#each stories.toSorted((a, b) => b.revision - a.revision) as story (story.id)}
    <li class="card">
      {#if story.cover}<img src={pictureAddress({ id: story.cover })} alt="" loading="lazy" />{/if}
      <h2><a href="{path}/{encodeURIComponent(story.id)}">{shortened(story.title) || "Untitled"}</a></h2>
      <span class="muted small">
        {story.kind ? KINDS[story.kind] : "Story"} · about {counted(Math.max(1, Math.round(story.minutes)), "minute")} ·
        {counted(story.steps, "step")} in all
      </span>
      {#if footer}<div class="row">{@render footer(story)}</div>{/if}
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(19rem, 100%), 1fr));
    gap: 0.75rem;
  }
  li {
    position: relative;
    display: grid;
    grid-template: auto 1fr auto / minmax(0, 1fr) auto;
  }
  li:hover {
    border-color: var(--accent);
  }
  img {
    grid-area: 1 / 2 / 3;
    width: 4rem;
    height: 4rem;
    margin-left: 0.75rem;
    border-radius: 0.4rem;
    object-fit: cover;
  }
  h2,
  .muted {
    grid-column: 1;
  }
  h2 {
    margin-bottom: 0.25rem;
    font-size: 1.2rem;
  }
  a {
    color: inherit;
    text-decoration: none;
  }
  a::after {
    position: absolute;
    inset: 0;
    content: "";
  }
  .row {
    grid-column: 1 / -1;
    justify-content: space-between;
    margin-bottom: -0.4rem;
    padding-top: 0.4rem;
  }
  .row :global(button) {
    position: relative;
  }
</style>
