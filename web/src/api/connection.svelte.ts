const PAUSE_MILLISECONDS = 1500;

/** Whether the server answers. Whatever could not be loaded, saved or sent waits here for its next try. */
class Connection {
  isLost = $state(false);
  #waiting?: Promise<void>;

  lose(): void {
    this.isLost = true;
    void this.regained();
  }

  /** Waits a moment, and then until the server answers. */
  regained(): Promise<void> {
    return (this.#waiting ??= this.#wait());
  }

  async #wait(): Promise<void> {
    do await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
    while (!(await fetch("/api/session").catch(() => undefined))?.ok);
    [this.isLost, this.#waiting] = [false, undefined];
  }
}

export const connection = new Connection();
