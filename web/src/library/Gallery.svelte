<!-- @component Photos in a grid. Each leads to its document. -->
<script lang="ts">
  import type { Types } from "../api/client";
  import { dated, shortened } from "../components/words";
  import { pictureAddress } from "../stories/pictures";

  let { photos }: { photos: (Types["Heading"] & { picture: string | null; caption: string })[] } = $props();
</script>

<ul class="plain" aria-label="Photos">
  {#each photos as { key, title, date, picture, caption }, at (at)}
    <li>
      <a href="/documents/{key}">
        {#if picture}<img src={pictureAddress({ id: picture })} alt="" loading="lazy" />{/if}
        <span class="two-lines">{shortened(caption || title)}</span>
        <span class="small muted">{date && dated(date)}</span>
      </a>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(13rem, 42%), 1fr));
    gap: 1rem;
  }
  a {
    color: inherit;
    line-height: 1.35;
  }
  a:not(:hover) {
    text-decoration: none;
  }
  img {
    display: block;
    width: 100%;
    margin-bottom: 0.3rem;
    aspect-ratio: 4 / 3;
    border-radius: var(--radius);
    background: var(--sunken);
    object-fit: cover;
  }
</style>
