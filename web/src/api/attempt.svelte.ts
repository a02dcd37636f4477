import { messageOf } from "./client";

/** Something that the user asked for in a form: whether it is under way, and why it last failed. */
export class Attempt {
  isBusy = $state(false);
  problem = $state("");

  /** Does nothing while the last work is under way, so a double click asks once. */
  async run(work: () => unknown): Promise<void> {
    if (this.isBusy) return;
    [this.isBusy, this.problem] = [true, ""];
    try {
      await work();
    } catch (error) {
      this.problem = messageOf(error);
    }
    this.isBusy = false;
  }
}
