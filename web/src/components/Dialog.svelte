<!-- @component A modal dialog that is open while it is shown: put it in an `{#if}`. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  let { title, onclose, children }: { title: string; onclose: () => void; children: Snippet } = $props();
  let dialog: HTMLDialogElement;

  $effect(() => {
    const opener = document.activeElement;
    dialog.showModal();
    return () => opener instanceof HTMLElement && opener.focus();
  });
</script>

<dialog bind:this={dialog} aria-label={title} {onclose}>
  <h2>{title}</h2>
  {@render children()}
  <button class="quiet close" aria-label="Close" onclick={() => dialog.close()}>✕</button>
</dialog>

<style>
  dialog {
    width: min(36rem, 100vw - 1.5rem);
    padding: 1.25rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
    box-shadow: var(--shadow);
    color: var(--ink);
  }
  dialog::backdrop {
    background: rgb(0 0 0 / 0.45);
  }
  h2 {
    margin: 0 2.5rem 1rem 0;
  }
  .close {
    position: absolute;
    top: 0.75rem;
    right: 0.75rem;
  }
</style>
