import { isPassing, messageOf } from "./client";
import { connection } from "./connection.svelte";

/**
 * What a call gave. It is made again whenever the state that it read changes, or the server is back, and a late answer
 * is dropped.
 */
export class Loading<T> {
  /** The last answer stays while the next is on its way, so that a list does not flicker. */
  value = $state.raw<T>();
  error = $state<string>();
  isPending = $state(true);
  /** Whether it failed only for want of the server. */
  isWaiting = $state(false);
  #attempt = $state(0);

  /** A lasting answer outlives the server, and with it the view and the forms that it holds. */
  constructor(load: (signal: AbortSignal) => Promise<T>, { isLasting = false } = {}) {
    $effect(() => {
      void this.#attempt;
      const controller = new AbortController();
      const { signal } = controller;
      const settle = (value: T | undefined, error?: string, isWaiting = false): void => {
        if (!signal.aborted)
          [this.value, this.error, this.isPending, this.isWaiting] = [value, error, false, isWaiting];
      };
      const fail = async (error: unknown): Promise<void> => {
        if (!isPassing(error)) return settle(undefined, messageOf(error));
        const kept = isLasting ? this.value : undefined;
        settle(kept, kept === undefined ? messageOf(error) : undefined, true);
        await connection.regained();
        if (!signal.aborted) this.reload();
      };
      this.isPending = true;
      load(signal).then(settle, fail);
      return () => controller.abort();
    });
  }

  reload(): void {
    this.#attempt += 1;
  }
}
