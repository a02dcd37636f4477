/** Edits that the server does not have yet. They are kept in the browser, so they outlive the tab and the server. */
import type { Story } from "../stories/steps";

export interface Backup {
  story: Story;
  /** The fingerprints of the stories that it follows from: the last that was saved, and those sent since. */
  bases: string[];
}

/** Each tab has its own backups, or one's would replace another's. */
const TAB = crypto.getRandomValues(new Uint32Array(2)).join("-");
const prefixOf = (id: string): string => `unsaved ${JSON.stringify(id)} `;

/** The same for the same story, however its JSON was written. */
export function fingerprint(story: Story): string {
  const text = JSON.stringify(story, (_, value: unknown) => {
    if (typeof value === "number") return value.toPrecision(12);
    if (typeof value !== "object" || Array.isArray(value)) return value;
    return value ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : undefined;
  });
  let [first, second] = [1, 1];
  for (let at = 0; at < text.length; at++) {
    first = Math.imul(first ^ text.charCodeAt(at), 0x01000193);
    second = (Math.imul(second, 31) + text.charCodeAt(at)) | 0;
  }
  return `${text.length} ${first} ${second}`;
}

/** Tells whether the browser had room for it. */
export function backUp(id: string, backup: Backup): boolean {
  try {
    localStorage.setItem(prefixOf(id) + TAB, JSON.stringify(backup));
    return true;
  } catch {
    return false;
  }
}

export function dropBackup(id: string): void {
  localStorage.removeItem(prefixOf(id) + TAB);
}

/** One backup of a story that another tab made, with the way to remove it once it is safe elsewhere. */
export function foundBackup(id: string): (Backup & { drop: () => void }) | undefined {
  const key = Object.keys(localStorage).find((key) => key.startsWith(prefixOf(id)) && !key.endsWith(TAB));
  if (!key) return;
  return { ...(JSON.parse(localStorage[key]) as Backup), drop: () => localStorage.removeItem(key) };
}
