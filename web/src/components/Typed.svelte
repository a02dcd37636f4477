<!-- @component Backs up what is typed into a form, and puts it back when the form is next shown. -->
<script lang="ts" generics="T">
  import { untrack } from "svelte";
  import { Backup } from "../state/backups";

  interface Props {
    /** What tells this form from all others. */
    name: string;
    value: T;
    /** Whether it is put back without a word. */
    isQuiet?: boolean;
  }
  let { name, value = $bindable(), isQuiet }: Props = $props();

  const backup = new Backup<{ typed: T }>(untrack(() => `form ${name}`));
  const blank = untrack(() => JSON.stringify({ typed: value }));
  const now = $derived(JSON.stringify({ typed: value }));
  let sent = $state<string>();
  let isShown = true;
  let hasNoRoom = $state(false);
  let isRestored = $state(false);

  /** The form was sent or given up, so what it holds now is not kept. */
  export function drop(): void {
    if (isShown) sent = now;
    backup.drop();
  }

  /** Keeps what the form holds now, for the next one, unless the server's `work` on it succeeds. */
  export function keepUntil(work: Promise<boolean>): void {
    const copy = new Backup(`form ${name}`);
    drop();
    copy.write(JSON.parse(now));
    void work.then((isDone) => (isDone ? copy.drop() : copy.release()));
  }

  $effect(() => {
    const isKept = now !== blank && now !== sent;
    if (!isKept) backup.drop();
    hasNoRoom = isKept && !backup.write(JSON.parse(now));
  });

  $effect(() => {
    void backup.adopt().then((found) => {
      if (!isShown) backup.release();
      else if (found) [value, isRestored] = [found.typed, true];
    });
    return () => ((isShown = false), backup.release());
  });
</script>

{#if hasNoRoom}
  <div class="notice problem small" role="alert">This browser has no room to back this up, so keep your own copy.</div>
{:else if isRestored && !isQuiet && now !== blank}
  <div class="notice row small" role="status">
    <span class="grow">This is what you typed last time.</span>
    <button type="button" onclick={() => ([value, isRestored] = [JSON.parse(blank).typed, false])}>Clear</button>
  </div>
{/if}

<style>
  div {
    padding-block: 0.3rem;
  }
  button {
    padding-block: 0.15rem;
  }
</style>
