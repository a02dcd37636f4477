/** Chooses the names that a map has room for. */
import { brief } from "../components/words";
import type { Frame, Point } from "./geometry";

export interface Name extends Point {
  text: string;
  kind: "marker" | "country" | "town";
}

export interface Label extends Name {
  x: number;
  y: number;
  /** Where its text is held, and by which part. */
  at: { x: number; y: number; "text-anchor": "start" | "middle" | "end" };
}

/** As Ground.svelte sets them. A country is in spaced capitals. */
const FONT = { marker: "600 12.5px", country: "12px", town: "11px" };
const GAP = { marker: 18, country: 0, town: 6 };
const [LINE, MARKER] = [18, 11];

const pen = new OffscreenCanvas(1, 1).getContext("2d")!;

function widthOf(text: string, kind: Name["kind"]): number {
  pen.font = `${FONT[kind]} ${getComputedStyle(document.body).fontFamily}`;
  return pen.measureText(kind === "country" ? text.toUpperCase() : text).width;
}

/** Takes names in their order, beside or else above their points, where they hide no other and no marker. */
export function placeLabels(names: Name[], markers: Point[], frame: Frame): Label[] {
  const { width, height } = frame.size;
  const taken = markers.map((marker) => frame.pixel(marker)).map(([x, y]) => [x - MARKER, x + MARKER, y]);
  // The buttons lie at the upper right.
  for (let y = 0; y < 130; y += LINE) taken.push([width - 48, width, y]);
  taken.push([0, 150, 20], [0, 150, 32]);
  const labels: Label[] = [];
  for (const name of names) {
    const [x, y] = frame.pixel(name);
    if (!name.text || y < LINE || y > height - 1.5 * LINE || labels.some(({ text }) => text === name.text)) continue;
    if (labels.some((label) => label.kind !== "country" && Math.hypot(label.x - x, label.y - y) < LINE)) continue;
    const text = brief(name.text);
    const [length, gap] = [widthOf(text, name.kind), GAP[name.kind]];
    const pad = name.kind === "marker" ? 0 : 12;
    const leftOf = (at: Label["at"]): number => at.x - length * { start: 0, middle: 0.5, end: 1 }[at["text-anchor"]];
    const isFree = (at: Label["at"]): boolean => {
      const [left, right] = [leftOf(at), leftOf(at) + length];
      const isClear = ([from, to, row]: number[]): boolean =>
        to < left - pad || from > right + pad || Math.abs(row - at.y) > LINE;
      return left > 2 && right < width - 2 && taken.every(isClear);
    };
    const beside: Label["at"][] = [
      { x: x + gap, y, "text-anchor": "start" },
      { x: x - gap, y, "text-anchor": "end" },
    ];
    const over: Label["at"] = { x, y: y - 1.5 * gap, "text-anchor": "middle" };
    const at = { marker: [...beside, over], country: [over], town: beside }[name.kind].find(isFree);
    if (!at) continue;
    taken.push([leftOf(at), leftOf(at) + length, at.y]);
    labels.push({ ...name, text, x, y, at });
  }
  return labels;
}
