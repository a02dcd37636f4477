<!-- @component Shows what has loaded, or that it is loading, or why it failed. -->
<script lang="ts" generics="T">
  import type { Snippet } from "svelte";
  import type { Loading } from "../api/loading.svelte";

  let { from, children }: { from: Loading<T>; children: Snippet<[T]> } = $props();
</script>

{#if from.error && from.isWaiting}
  <p class="notice" role="alert">This cannot be shown while Taleweft does not answer. It will load by itself.</p>
{:else if from.error}
  <p class="notice problem" role="alert">{from.error} <button onclick={() => from.reload()}>Try again</button></p>
{:else if from.value !== undefined}
  {@render children(from.value)}
{:else if from.isPending}
  <p class="muted" role="status">Loading…</p>
{/if}

<style>
  .muted {
    animation: appear 0.2s 0.3s both;
  }
  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
