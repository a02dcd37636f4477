import { isPassing, messageOf } from "./client";
import { connection } from "./connection.svelte";

const WAITING = "Taleweft does not answer. This will be sent as soon as it does.";

/** Something that the user asked for in a form: whether it is under way, and why it last failed. */
export class Attempt {
  isBusy = $state(false);
  /** Whether it waits for the server, to be tried again. */
  isWaiting = $state(false);
  problem = $state("");
  #run = 0;

  constructor() {
    $effect(() => () => this.stop());
  }

  /** Does nothing while the last work is under way, so a double click asks once. */
  async run(work: () => unknown): Promise<void> {
    if (this.isBusy) return;
    const run = ++this.#run;
    while (run === this.#run) {
      [this.isBusy, this.isWaiting, this.problem] = [true, false, ""];
      try {
        await work();
        break;
      } catch (error) {
        this.isWaiting = isPassing(error);
        this.problem = this.isWaiting ? WAITING : messageOf(error);
        if (!this.isWaiting) break;
        await connection.regained();
      }
    }
    if (run === this.#run) this.isBusy = false;
  }

  /** Gives up waiting. */
  stop(): void {
    this.#run += 1;
    [this.isBusy, this.isWaiting, this.problem] = [false, false, ""];
  }
}
