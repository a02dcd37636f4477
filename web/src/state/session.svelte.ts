/** What all views share: who is here, the running jobs, and messages for the user. */
import { answer, api, messageOf, type Types } from "../api/client";
import { connection } from "../api/connection.svelte";

const POLL_MILLISECONDS = 400;
const MESSAGE_MILLISECONDS = 8000;
const STOPPED = "Taleweft was stopped meanwhile. What was finished is kept, so do it again for the rest.";

export function isActive(job: Types["Job"]): boolean {
  return ["waiting", "running", "cancelling"].includes(job.state);
}

/** What a message offers to do. */
type Action = { name: string; run: () => Promise<unknown> };

class Session {
  isEditor = $state(false);
  /** The jobs that this tab has seen run, until they are dismissed. */
  jobs = $state.raw<Types["Job"][]>([]);
  /** Rises when the library may have changed. A view that reads it loads again then. */
  revision = $state(0);
  message = $state.raw<{ text: string; isProblem: boolean; action?: Action }>();
  /** Who waits for the end of each job. */
  #followers: Record<number, (isWhole: boolean) => void> = {};
  #asked = 0;
  #poll?: number;
  #fade?: number;

  async start(): Promise<void> {
    this.isEditor = (await answer(api.GET("/api/session"))).is_editor;
    if (this.isEditor) void this.#refresh();
  }

  /** Takes in what other tabs and programs have done while this tab was hidden. */
  async catchUp(): Promise<void> {
    if (!this.isEditor) return;
    await this.#refresh();
    if (!connection.isLost) this.revision += 1;
  }

  /** Shows a job's progress, and tells at its end whether all of it was done. */
  follow(job: Types["Job"]): Promise<boolean> {
    this.jobs = [...this.jobs.filter(({ id }) => id !== job.id), job];
    void this.#refresh();
    // A server that was started again uses its numbers anew.
    this.#followers[job.id]?.(false);
    return new Promise((resolve) => (this.#followers[job.id] = resolve));
  }

  dismiss(job: Types["Job"]): void {
    this.jobs = this.jobs.filter(({ id }) => id !== job.id);
  }

  tell(text: string, isProblem = false): void {
    this.message = { text, isProblem };
    clearTimeout(this.#fade);
    if (!isProblem) this.#fade = setTimeout(() => (this.message = undefined), MESSAGE_MILLISECONDS);
  }

  /** Tells something with a button, which stays until the next message. */
  offer(text: string, action: Action): void {
    clearTimeout(this.#fade);
    this.message = { text, isProblem: false, action };
  }

  /** Does what the user asked for, and tells them if it fails. */
  async attempt<T>(action: () => Promise<T>): Promise<T | undefined> {
    try {
      return await action();
    } catch (error) {
      this.tell(messageOf(error), true);
    }
  }

  async #refresh(): Promise<void> {
    const asked = ++this.#asked;
    const all = await answer(api.GET("/api/jobs")).catch(() => undefined);
    // An earlier answer would lack a job that has started since.
    if (asked !== this.#asked) return;
    if (all) this.#take(all);
    clearTimeout(this.#poll);
    if (this.jobs.some(isActive)) this.#poll = setTimeout(() => void this.#refresh(), POLL_MILLISECONDS);
  }

  #take(known: Types["Job"][]): void {
    // A server that was started again knows nothing of its former jobs.
    const lost = this.jobs.filter((job) => !known.some(({ id }) => id === job.id));
    const all = [
      ...lost.map((job) => (isActive(job) ? { ...job, state: "failed" as const, message: STOPPED } : job)),
      ...known,
    ];
    const before = (job: Types["Job"]): Types["Job"] | undefined => this.jobs.find(({ id }) => id === job.id);
    for (const job of all) {
      const seen = before(job);
      if (!seen || !isActive(seen) || isActive(job)) continue;
      this.revision += 1;
      this.#followers[job.id]?.(job.state === "done" && job.problems.length === 0);
      delete this.#followers[job.id];
      if (job.state !== "failed" && job.problems.length === 0)
        setTimeout(() => this.dismiss(job), MESSAGE_MILLISECONDS);
    }
    this.jobs = all.filter((job) => isActive(job) || before(job));
  }
}

export const session = new Session();
