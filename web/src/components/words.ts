/** Numbers, names, dates and colours as the views show them. */

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const THREADS = 8;
const LONGEST_NAME = 120;
/** A menu is as wide as its longest option. */
const LONGEST_OPTION = 36;

/** "1 word", "1,200 words". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

/** A name or a title, cut short enough to stand in a sentence. */
export function shortened(text: string, most = LONGEST_NAME): string {
  const letters = [...text];
  return letters.length > most
    ? `${letters
        .slice(0, most - 1)
        .join("")
        .trimEnd()}…`
    : text;
}

/** The same for a menu or a tag. */
export function brief(text: string): string {
  return shortened(text, LONGEST_OPTION);
}

/** A date or a range of the API, such as `1961-08-13/1961-09`, as "13 Aug 1961 – Sep 1961". */
export function dated(range: string): string {
  const one = (date: string): string => {
    const [, year, month, day] = /^(\d{4})-(0\d|1[0-2])(?:-(\d\d))?$/.exec(date) ?? [];
    return year ? [day && Number(day), MONTHS[Number(month) - 1], year].filter(Boolean).join(" ") : date;
  };
  return range.split("/").map(one).join(" – ");
}

/** What follows a title to cite a passage: ", 13 Aug 1961, page 4". */
export function cited(
  { date }: { date: string | null },
  { page, timecode }: { page?: number | null; timecode?: string | null },
): string {
  return [date && dated(date), page ? `page ${page}` : timecode].map((part) => (part ? `, ${part}` : "")).join("");
}

/** Where some words lie that start at an offset. Offsets count code points, and a string's own do not. */
export function spanOf({ start, text }: { start: number; text: string }): { start: number; end: number } {
  return { start, end: start + [...text].length };
}

/** The colour of the actor or role with this rank. */
export function thread(rank: number): string {
  return `var(--thread-${rank % THREADS})`;
}

/** A schema's verb, such as `step_down`, as words. */
export function spaced(verb: string): string {
  return verb.replaceAll("_", " ");
}
