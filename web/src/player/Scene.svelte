<!-- @component One step, as its reader sees it. -->
<script lang="ts">
  import type { Types } from "../api/client";
  import { pictureAddress } from "../stories/pictures";

  let { step }: { step: Types["ShownStep"] } = $props();
</script>

{#if step.picture}
  {const { alt, caption, credit } = $derived(step.picture)}
  <figure>
    <img src={pictureAddress(step.picture)} {alt} />
    <figcaption class="muted small">{[caption, credit].filter(Boolean).join(" · ")}</figcaption>
  </figure>
{/if}
{#each step.text.split(/\n\s*\n/).filter((paragraph) => paragraph.trim()) as paragraph, at (at)}
  <p class="prose">{paragraph}</p>
{/each}
{#each step.passages as { text, credit, address }, at (at)}
  <figure class="passage">
    <blockquote class="prose">{text}</blockquote>
    <figcaption class="muted small">
      {#if address}<a href={address} target="_blank" rel="noreferrer">{credit}</a>{:else}{credit}{/if}
    </figcaption>
  </figure>
{/each}

<style>
  figure,
  blockquote,
  p {
    margin: 0;
  }
  .prose {
    font-size: 1.13rem;
  }
  p {
    white-space: pre-line;
  }
  img {
    display: block;
    max-width: 100%;
    max-height: 45dvh;
    margin-bottom: 0.3rem;
    border-radius: var(--radius);
  }
  .passage {
    padding-left: 0.9rem;
    border-left: 3px solid var(--line);
  }
  a {
    color: inherit;
  }
</style>
