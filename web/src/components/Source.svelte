<!-- @component The line under a passage: what is known of it, a link to its place, and the button that keeps it. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Types } from "../api/client";
  import { link } from "../state/router.svelte";
  import Keep from "./Keep.svelte";
  import { cited, shortened } from "./words";

  interface Props {
    document: Types["Heading"];
    of: { start: number; end: number; page?: number | null; timecode?: string | null };
    /** What stands before the link. */
    children?: Snippet;
  }
  let { document, of, children }: Props = $props();
</script>

<div class="small muted">
  <span class="grow">
    {@render children?.()}
    <a href={link(`/documents/${document.key}`, { at: of.start })}>{shortened(document.title)}</a>{cited(document, of)}
  </span>
  <Keep key={document.key} start={of.start} end={of.end} />
</div>

<style>
  div {
    display: flex;
    align-items: baseline;
    gap: 0.75rem;
    margin-top: 0.15rem;
  }
</style>
