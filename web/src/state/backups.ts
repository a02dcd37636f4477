/** What was typed and is not in the library yet. It is kept in the browser, so it outlives the tab and the server. */
import { FORMER_TAB, openTabs, TAB } from "./tabs";

/** A key holds what the backup is of, and the tab that owns it. */
const KEY = /^unsaved (.*) ([\d-]+)(?:\/\d+)?$/s;

/** The keys that something in this tab is writing to. */
const inUse = new Set<string>();
let count = 0;

const newKey = (name: string): string => `unsaved ${name} ${TAB}/${++count}`;

function stored(): { key: string; name: string; tab: string }[] {
  return Object.keys(localStorage).flatMap((key) => {
    const [, name, tab] = KEY.exec(key) ?? [];
    return name ? [{ key, name, tab }] : [];
  });
}

/** In this order it needs no more room than it had. */
function move(from: string, to: string): string {
  const text = localStorage.getItem(from)!;
  localStorage.removeItem(from);
  localStorage.setItem(to, text);
  return text;
}

/** A tab that is loaded again still owns its backups. */
const inherited = (async () => {
  const formers = () => stored().filter(({ tab }) => tab === FORMER_TAB);
  if (formers().length === 0 || (await openTabs()).has(FORMER_TAB!)) return;
  for (const { key, name } of formers()) move(key, newKey(name));
})();

/** The names of all backups, whoever owns them. */
export function backupNames(): string[] {
  return [...new Set(stored().map(({ name }) => name))];
}

/** One tab's backup of one thing. No other tab reads or removes it while this one is open. */
export class Backup<T> {
  readonly #name: string;
  readonly #key: string;

  constructor(name: string) {
    [this.#name, this.#key] = [name, newKey(name)];
  }

  /** Tells whether the browser had room for it. */
  write(value: T): boolean {
    try {
      localStorage.setItem(this.#key, JSON.stringify(value));
      inUse.add(this.#key);
      return true;
    } catch {
      return false;
    }
  }

  drop(): void {
    localStorage.removeItem(this.#key);
    this.release();
  }

  /** Leaves it for the next backup of this name to adopt. */
  release(): void {
    inUse.delete(this.#key);
  }

  /** Takes over a backup of the same thing that this tab released, or else one that a closed tab left. */
  async adopt(): Promise<T | undefined> {
    await inherited;
    const free = () => stored().filter(({ key, name }) => name === this.#name && key !== this.#key && !inUse.has(key));
    // A tab that opens while the others are counted is not taken for closed.
    const owners = new Set(free().map(({ tab }) => tab));
    if (owners.size === 0) return;
    const open = owners.has(TAB) ? undefined : await openTabs();
    const found = free().find(({ tab }) => (open ? owners.has(tab) && !open.has(tab) : tab === TAB));
    if (!found || inUse.has(this.#key)) return;
    inUse.add(this.#key);
    return JSON.parse(move(found.key, this.#key));
  }
}
