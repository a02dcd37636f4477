<!-- @component A dialog with a form. It closes when its `action` is done, and shows why if that fails. -->
<script lang="ts" generics="T">
  import type { Snippet } from "svelte";
  import { Attempt } from "../api/attempt.svelte";
  import { address } from "../state/router.svelte";
  import Dialog from "./Dialog.svelte";
  import Typed from "./Typed.svelte";

  interface Props {
    title: string;
    /** The words on its button. */
    verb: string;
    /** What its fields hold, which is kept until it is sent or cancelled. */
    typed?: T;
    /** What it is about, where its title and the page do not say. */
    subject?: string;
    isReady?: boolean;
    /** It gets the way to keep what was typed until some later work has succeeded. */
    action: (keepUntil: (work: Promise<boolean>) => void) => unknown;
    onclose: () => void;
    children: Snippet;
  }
  let { title, verb, typed = $bindable(), subject = "", isReady = true, action, onclose, children }: Props = $props();
  const attempt = new Attempt();
  let backup: ReturnType<typeof Typed<T | undefined>> | null;

  function close(): void {
    backup?.drop();
    onclose();
  }

  function submit(event: Event): void {
    event.preventDefault();
    void attempt.run(async () => (await action((work) => backup?.keepUntil(work)), close()));
  }
</script>

<Dialog {title} {onclose}>
  <form class="stack" onsubmit={submit}>
    <Typed name="{address.path} {title} {subject}" bind:value={typed} bind:this={backup} />
    <fieldset class="stack" disabled={attempt.isWaiting}>{@render children()}</fieldset>
    {#if attempt.problem}<p class="notice problem" role="alert">{attempt.problem}</p>{/if}
    <div class="row">
      <button type="button" onclick={() => (attempt.isWaiting ? attempt.stop() : close())}>
        {attempt.isWaiting ? "Stop waiting" : "Cancel"}
      </button>
      <button class="primary" disabled={!isReady}>{attempt.isBusy ? "Working…" : verb}</button>
    </div>
  </form>
</Dialog>

<style>
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  .row {
    justify-content: end;
  }
  form :global(p) {
    margin: 0;
  }
</style>
