<!-- @component A scrolling pane with room for every part of a document. Only those near the screen are filled. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Attachment } from "svelte/attachments";
  import type { Types } from "../api/client";
  import type { Reading } from "./reading.svelte";
  import { roving } from "./roving";

  interface Props {
    reading: Reading;
    side: "text" | "outline";
    label: string;
    /** About how many pixels high a part is, in a pane of this width. */
    estimate: (extent: Types["Extent"], width: number) => number;
    attachment?: Attachment<HTMLElement>;
    children: Snippet<[Types["Part"]]>;
  }
  let { reading, side, label, estimate, attachment, children }: Props = $props();
  let width = $state(0);
  const near = $derived(new Set(reading.panes.near));

  $effect(() => {
    void [reading.place, ...reading.panes.near.map((part) => reading.parts.get(part))];
    reading.panes.update();
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must reach what scrolls) -->
<section
  class={side}
  aria-label={label}
  tabindex="0"
  bind:offsetWidth={width}
  {@attach reading.panes.attach(side)}
  {@attach roving}
  {@attach attachment}
>
  <div>
    {#each reading.overview.parts as extent, number (number)}
      {const part = $derived(near.has(number) ? reading.parts.get(number) : undefined)}
      <div
        class={["part", { away: !part }]}
        style:contain-intrinsic-height="auto {Math.round(estimate(extent, width || 600))}px"
      >
        {#if part}{@render children(part)}{/if}
      </div>
    {/each}
  </div>
</section>

<style>
  section {
    flex: 1;
    min-height: 0;
    overflow-y: auto;
    overscroll-behavior: contain;
    outline-offset: -2px;
    scroll-padding-block: 3rem;
  }
  .text > div {
    max-width: 44rem;
    margin: 0 auto;
    padding: 1.5rem clamp(1rem, 3vw, 2rem);
  }
  .outline > div {
    padding-block: 0.5rem;
  }
  .part {
    display: flow-root;
  }
  /* The browser keeps the height that it last had. */
  .away {
    content-visibility: hidden;
  }
</style>
