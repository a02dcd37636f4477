<!-- @component A dialog with a form. It closes when its `action` is done, and shows why if that fails. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { Attempt } from "../api/attempt.svelte";
  import Dialog from "./Dialog.svelte";

  interface Props {
    title: string;
    /** The words on its button. */
    verb: string;
    isReady?: boolean;
    action: () => unknown;
    onclose: () => void;
    children: Snippet;
  }
  let { title, verb, isReady = true, action, onclose, children }: Props = $props();
  const attempt = new Attempt();

  function submit(event: Event): void {
    event.preventDefault();
    void attempt.run(async () => (await action(), onclose()));
  }
</script>

<Dialog {title} {onclose}>
  <form class="stack" onsubmit={submit}>
    {@render children()}
    {#if attempt.problem}<p class="notice problem" role="alert">{attempt.problem}</p>{/if}
    <div class="row">
      <button type="button" onclick={onclose}>Cancel</button>
      <button class="primary" disabled={!isReady}>{attempt.isBusy ? "Working…" : verb}</button>
    </div>
  </form>
</Dialog>

<style>
  .row {
    justify-content: end;
  }
  form :global(p) {
    margin: 0;
  }
</style>
