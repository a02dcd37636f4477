/** What is saved as it is typed: into the browser at once, and into the library as soon as that can be done. */
import { SvelteMap } from "svelte/reactivity";
import { hasStatus, isPassing, messageOf } from "../api/client";
import { connection } from "../api/connection.svelte";
import { Backup } from "./backups";

const SAVE_MILLISECONDS = 400;

/** A value as the library has it. */
export interface Kept<T> {
  value: T;
  revision: number | undefined;
}

/** All of this tab's, by their names. They outlive their views, so that saving goes on. */
export const autosaves = new SvelteMap<string, Autosave<object>>();

export abstract class Autosave<T extends object, K extends Kept<T> = Kept<T>> {
  /** Never changed in place: each edit makes a new one. */
  value: T;
  revision: number | undefined;
  /** Why it is not saved. It is empty if the server is away, which the page says anyway. */
  problem = $state<string>();
  /** What was saved elsewhere meanwhile. Without `theirs`, it was deleted. */
  conflict = $state.raw<{ theirs?: K }>();
  isBackedUp = $state(true);
  #saved = $state.raw<T>();
  /** The fingerprints of the values that it follows from: the last that was saved, and those sent since. */
  #bases: string[];
  readonly #backup: Backup<T & { bases: string[] }>;
  #timer?: number;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(name: string, { value, revision }: K) {
    this.value = $state.raw(value);
    [this.revision, this.#saved, this.#bases] = [revision, value, [this.fingerprint(value)]];
    this.#backup = new Backup(name);
  }

  /** What the user calls it, and where it is edited. */
  abstract get title(): string;
  abstract get address(): string;
  protected abstract fingerprint(value: T): string;
  protected abstract fetch(): Promise<K>;
  /** Saves over `revision`, and gives the new one. */
  protected abstract store(value: T): Promise<number>;
  /** Asks the server for whatever the value still needs before it is saved. */
  protected async complete(): Promise<void> {}

  get isSaved(): boolean {
    return this.value === this.#saved;
  }

  /** Whether it waits for the server, or for the user. */
  get isStuck(): boolean {
    return this.problem !== undefined || this.conflict !== undefined;
  }

  change(value: T): void {
    this.value = value;
    // Even a return to the saved value is sent, since a save may be on its way.
    this.#saved = undefined;
    this.#backUp();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.save(), SAVE_MILLISECONDS);
  }

  /** Saves now, after any save that is on its way. */
  save(): Promise<void> {
    clearTimeout(this.#timer);
    return this.inTurn(async () => (this.isSaved ? undefined : void (await this.send())));
  }

  /** Takes in what another tab has saved, if this one has nothing to lose by it. */
  refresh(): Promise<void> {
    return this.inTurn(async () => {
      const kept = this.isSaved && (await this.fetch().catch(() => undefined));
      if (!kept || !this.isSaved || kept.revision === this.revision) return;
      if (this.#bases.includes(this.fingerprint(kept.value))) this.revision = kept.revision;
      else this.take(kept);
    });
  }

  /** Takes over the edits that a closed tab left unsaved. `kept` is what the library has, if anything. */
  async recover(kept?: K): Promise<void> {
    const own = kept && this.fingerprint(kept.value);
    for (let found; this.isSaved && (found = await this.#backup.adopt());) {
      const { bases, ...value } = found;
      if (this.fingerprint(value as T) === own) this.#backup.drop();
      else {
        if (!own || !bases.includes(own)) [this.conflict, this.#bases] = [{ theirs: kept }, bases];
        this.change(value as T);
      }
    }
  }

  /** Ends a conflict by saving this tab's value over the other. */
  keepMine(): void {
    [this.revision, this.conflict] = [this.conflict?.theirs?.revision, undefined];
    void this.save();
  }

  /** Ends a conflict by giving up this tab's value. */
  takeTheirs(): void {
    if (this.conflict?.theirs) this.take(this.conflict.theirs);
    else [this.#saved, this.conflict, this.problem] = [this.value, undefined, undefined];
    this.#backUp();
  }

  protected take({ value, revision }: K): void {
    [this.value, this.#saved, this.revision, this.#bases] = [value, value, revision, [this.fingerprint(value)]];
    this.conflict = this.problem = undefined;
  }

  /** Requests go one after the other, since each needs the revision of the last. */
  protected inTurn<R>(work: () => Promise<R>): Promise<R> {
    const done = this.#queue.then(work);
    this.#queue = done;
    return done;
  }

  /** Tells whether the value was saved. If not, and it has changes, it is tried again. */
  protected async send(store = (value: T) => this.store(value)): Promise<boolean> {
    try {
      while (!this.conflict) {
        await this.complete();
        if (await this.#sendOnce(store)) return true;
      }
    } catch (error) {
      if (!this.isSaved) this.problem = isPassing(error) ? "" : messageOf(error);
      void connection.regained().then(() => (this.isSaved ? this.refresh() : this.save()));
    }
    return false;
  }

  async #sendOnce(store: (value: T) => Promise<number>): Promise<boolean> {
    const [value, sent] = [this.value, this.fingerprint(this.value)];
    if (!this.#bases.includes(sent)) this.#bases.push(sent);
    this.#backUp();
    try {
      this.revision = await store(value);
      [this.#saved, this.#bases, this.problem] = [value, [sent], undefined];
    } catch (error) {
      if (!hasStatus(error, 409, 404)) throw error;
      const theirs = await this.fetch().catch((error) => (hasStatus(error, 404) ? undefined : Promise.reject(error)));
      if (theirs && theirs.revision === this.revision) throw error;
      // The library's value may be our own, from a save whose answer was lost.
      if (theirs && this.#bases.includes(this.fingerprint(theirs.value))) this.revision = theirs.revision;
      else [this.conflict, this.#saved] = [{ theirs }, undefined];
      return false;
    } finally {
      this.#backUp();
    }
    return true;
  }

  #backUp(): void {
    if (this.isSaved) this.#backup.drop();
    this.isBackedUp = this.isSaved || this.#backup.write({ ...this.value, bases: this.#bases });
  }
}

addEventListener("beforeunload", (event) => {
  if ([...autosaves.values()].some((it) => it.problem !== undefined || !it.isBackedUp)) event.preventDefault();
});
