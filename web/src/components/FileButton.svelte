<!-- @component A button that asks for files, or for a folder of them. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    accept?: string;
    multiple?: boolean;
    isFolder?: boolean;
    onfiles: (files: File[]) => void;
    children: Snippet;
  }
  let { accept, multiple, isFolder, onfiles, children }: Props = $props();

  function onchange({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    if (input.files?.length) onfiles([...input.files]);
    input.value = "";
  }
</script>

<label class="button">
  {@render children()}
  <input class="hidden" type="file" {accept} {multiple} webkitdirectory={isFolder} {onchange} />
</label>

<style>
  label {
    position: relative;
  }
  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
    outline-offset: 2px;
  }
</style>
