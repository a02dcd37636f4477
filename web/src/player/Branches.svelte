<!-- @component Where else a reader can go from a step: side paths, and other stories. -->
<script lang="ts">
  import type { Types } from "../api/client";
  import { brief } from "../components/words";
  import { link } from "../state/router.svelte";
  import { session } from "../state/session.svelte";
  import { nextOf } from "../stories/steps";

  interface Props {
    story: Types["ShownStory"];
    step: Types["ShownStep"];
    addressOf: (step: string) => string;
  }
  let { story, step, addressOf }: Props = $props();
  const sides = $derived(step.branches.filter((branch) => branch !== nextOf(step)));
  const topic = $derived(story.steps.flatMap((it) => it.branches).find((it) => it.to === step.id && it.topic)?.topic);

  /** Where and when a branch leads, or how it begins if another has the same words on its button. */
  function hintOf(to: string, words: string): string {
    const { setting = "", text, passages } = story.steps.find(({ id }) => id === to) ?? {};
    const hasTwin = sides.some((other) => other.to !== to && other.words === words);
    return hasTwin ? brief(text || passages?.[0]?.text || setting) : setting;
  }
</script>

<ul class="plain" aria-label="Branches">
  {#each sides as { to, words }, at (at)}
    <li>
      <a class="button" href={addressOf(to)}>{words} <span class="muted small grow">{hintOf(to, words)}</span></a>
    </li>
  {/each}
  {#each step.links as { story: id, label }, at (at)}
    <li><a class="button" href="/play/{encodeURIComponent(id)}"><span class="tag">Story</span> {label}</a></li>
  {/each}
  {#if topic && session.isEditor}
    <li><a class="button" href={link("/play", { topic })}>The whole story of {topic}</a></li>
  {/if}
</ul>

<style>
  ul {
    display: grid;
    gap: 0.5rem;
  }
  ul:not(:has(li)) {
    display: none;
  }
  a {
    justify-content: start;
    overflow-wrap: anywhere;
    width: 100%;
    padding: 0.6rem 0.8rem;
    border-color: var(--line);
  }
  a::after {
    margin-left: auto;
    color: var(--accent);
    content: "→" / "";
  }
</style>
