<!-- @component Shows what has loaded, or that it is loading, or why it failed. -->
<script lang="ts" generics="T">
  import type { Snippet } from "svelte";
  import type { Loading } from "../api/loading.svelte";

  interface Props {
    from: Loading<T>;
    /** What the server is doing, if that may take a while. */
    meanwhile?: string;
    children: Snippet<[T]>;
  }
  let { from, meanwhile, children }: Props = $props();
</script>

{#if from.error && from.isWaiting}
  <p class="notice" role="alert">This cannot be shown while Taleweft does not answer. It will load by itself.</p>
{:else if from.error}
  <p class="notice problem" role="alert">{from.error} <button onclick={() => from.reload()}>Try again</button></p>
{:else if from.value !== undefined}
  {@render children(from.value)}
{:else if from.isPending}
  <p class="muted" role="status">
    {meanwhile ?? "Loading…"}{#if meanwhile}<progress aria-hidden="true"></progress>{/if}
  </p>
{/if}

<style>
  .muted {
    animation: appear 0.2s 0.3s both;
  }
  progress {
    display: block;
    width: min(20rem, 100%);
  }
  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
