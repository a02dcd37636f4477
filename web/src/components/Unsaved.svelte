<!-- @component Says that changes wait to be saved, why, and whether they are safe meanwhile. -->
<script lang="ts">
  import type { Autosave } from "../state/autosave.svelte";

  let { of }: { of: Autosave<object> } = $props();
</script>

{#if of.problem !== undefined && !of.conflict}
  <div class="notice problem small" role="alert">
    {of.problem && `${of.problem.replace(/[.?]$/, "")}.`}
    {of.isBackedUp
      ? "Your changes are safe in this browser, and will be saved when they can be."
      : "This browser has no room for your changes. Keep this tab open until they are saved."}
  </div>
{/if}

<style>
  div {
    width: 100%;
  }
</style>
