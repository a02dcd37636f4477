/** Dates of the API on an axis of time. */
import { dated } from "./words";

const DAY = 86_400_000;

/** The start of a date such as `1961`, `1961-08` or `1961-08-13`, in milliseconds. */
function timeOf(date: string): number {
  const [, year, month, day] = /^(-?\d+)(?:-(0\d|1[0-2])(?:-(\d\d))?)?/.exec(date.replaceAll("X", "0")) ?? [];
  return new Date(0).setUTCFullYear(Number(year), Number(month ?? 1) - 1, Number(day ?? 1));
}

/** A month by its number since the year 0. */
const monthOf = (number: number): string =>
  `${String(Math.floor(number / 12)).padStart(4, "0")}-${String((number % 12) + 1).padStart(2, "0")}`;

/** An axis over some dates, with a few round ones as marks. Places on it run from 0 to 1. */
export function axisOver(dates: string[]): { at: (date: string) => number; marks: { at: number; label: string }[] } {
  const times = dates.map(timeOf);
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const margin = Math.max(DAY, (last - first) / 30);
  const [start, length] = [first - margin, last - first + 2 * margin];
  const at = (date: string): number => (timeOf(date) - start) / length;

  // In days, which are taken for months and years as they grow.
  const step = [1, 2, 7, 14, 30, 60, 90, 180, 360].find((days) => length / DAY / days <= 5);
  const years = [2, 5, 10, 20, 50, 100, 200, 500].find((years) => length / DAY / 365 / years <= 5) ?? 1000;
  const months = step ? step / 30 : 12 * years;
  const from = new Date(start);
  const firstMonth = Math.floor((12 * from.getUTCFullYear() + from.getUTCMonth()) / months) * months;
  const mark = (count: number): string =>
    months < 1
      ? new Date(start + (count * step! + 1) * DAY).toISOString().slice(0, 10)
      : monthOf(firstMonth + count * months).slice(0, months < 12 ? 7 : 4);
  const marks = dates.length > 0 ? [0, 1, 2, 3, 4, 5, 6].map(mark) : [];
  const label = (date: string): string => (months < 1 ? dated(date).replace(/ \d+$/, "") : dated(date));
  return {
    at,
    marks: marks.map((it) => ({ at: at(it), label: label(it) })).filter(({ at }) => at > 0.03 && at < 0.97),
  };
}
