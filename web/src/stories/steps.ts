/** The changes that an editor makes to a story's steps. Each leaves the story valid. */
import type { Types } from "../api/client";

export type Story = Types["Story"];
export type Step = Types["Step"];

/** A step's size on the canvas, and the distances between neighbours. */
export const CARD = { width: 236, height: 92 };
const [COLUMN, ROW] = [300, 128];

export const BRANCH_KINDS: Record<Types["BranchKind"], string> = {
  next: "Goes on",
  deeper: "Goes deeper",
  view: "Another view",
  person: "Follows a person",
  place: "Follows a place",
};

export function newStory(title: string): Story {
  return { version: 1, title, topic: "", kind: null, published: false, start: null, steps: [] };
}

export function stepOf(story: Story, id: string | undefined): Step | undefined {
  return story.steps.find((step) => step.id === id);
}

export function nextOf<T extends { kind: Types["BranchKind"] }>(step: { branches: T[] }): T | undefined {
  return step.branches.find((branch) => branch.kind === "next");
}

/** The first step with a branch to this one. */
export function leaderOf<T extends { branches: { to: string }[] }>(steps: T[], id: string | undefined): T | undefined {
  return steps.find(({ branches }) => branches.some(({ to }) => to === id));
}

export function startOf(story: Story): Step | undefined {
  return stepOf(story, story.start ?? story.steps[0]?.id);
}

/** A new step after another, before whatever came next, or else as a branch off it. Gives its id. */
export function addStep(story: Story, from: string | undefined, kind: Types["BranchKind"] = "next"): string {
  const id = String(1 + Math.max(0, ...story.steps.map((step) => (/^\d{1,9}$/.test(step.id) ? Number(step.id) : 0))));
  const before = stepOf(story, from);
  const onward = before && nextOf(before);
  const { x, y } = before?.position ?? { x: 0, y: -ROW };
  const position = kind === "next" ? { x, y: y + ROW } : { x: x + COLUMN, y };
  const overlaps = ({ position: other }: Step): boolean =>
    Math.abs(other.x - position.x) < CARD.width && Math.abs(other.y - position.y) < CARD.height;
  const passAll = (steps: Step[]): void => {
    while (steps.some(overlaps)) position.y += ROW;
  };
  // A branch goes under its step's other branches, and the rest make room: below them all it would be out of sight.
  if (kind !== "next") passAll(story.steps.filter(({ id }) => before?.branches.some(({ to }) => to === id)));
  if (kind === "next" ? onward : story.steps.some(overlaps)) {
    for (const step of story.steps)
      if (step !== before && step.position.y > position.y - ROW / 2) step.position.y += ROW;
  }
  passAll(story.steps);

  // A side branch leads back to the storyline, so that no reader is stranded.
  const branches: Step["branches"] = onward ? [{ to: onward.to, label: "", kind: "next" }] : [];
  const blank = { title: "", text: "", passages: [], picture: null, date: null, place: null, links: [] };
  story.steps.push({ id, position, branches, ...blank });
  if (kind === "next" && before) {
    for (const step of [...endsOfSides(story, before), before]) leadTo(step, id);
  } else before?.branches.push({ to: id, label: "", kind });
  return id;
}

/** The last steps of the side paths that leave a step and join its storyline at its next step. An ending stays one. */
function endsOfSides(story: Story, from: Step): Step[] {
  const onward = nextOf(from)?.to;
  if (!onward) return [];
  const isOwn = ({ id }: Step): boolean =>
    id !== startOf(story)?.id && story.steps.filter((step) => step.branches.some(({ to }) => to === id)).length === 1;
  return from.branches.flatMap(({ to, kind }) => {
    let step = kind === "next" ? undefined : stepOf(story, to);
    for (; step && step !== from && isOwn(step); step = stepOf(story, nextOf(step)?.to)) {
      if (nextOf(step)?.to === onward) return [step];
    }
    return [];
  });
}

function leadTo(step: Step, to: string): void {
  const onward = nextOf(step);
  if (onward) onward.to = to;
  else step.branches.push({ to, label: "", kind: "next" });
}

/** Removes a step, and closes the gap in its storyline. */
export function removeStep(story: Story, id: string): void {
  const removed = stepOf(story, id);
  const onward = removed && nextOf(removed)?.to;
  if (startOf(story) === removed) story.start = onward && onward !== id ? onward : null;
  story.steps = story.steps.filter((step) => step !== removed);
  for (const step of story.steps) {
    const canJoin = onward && onward !== step.id && !step.branches.some(({ to }) => to === onward);
    const joined = step.branches.find(({ to, kind }) => to === id && kind === "next");
    if (joined && canJoin) joined.to = onward;
    step.branches = step.branches.filter(({ to }) => to !== id);
  }
}

export function connect(story: Story, from: string, to: string): void {
  const step = stepOf(story, from);
  if (!step || from === to || step.branches.some((branch) => branch.to === to)) return;
  step.branches.push({ to, label: "", kind: "next" });
}

/** Puts a passage in a step, with its date and place if the step has none. */
export function quote(step: Step, hit: Types["Hit"]): void {
  const { document, start, end, text, clarified, credit, page, timecode, date, place } = hit;
  step.passages.push({ document, start, end, text, clarified, credit, page, timecode });
  step.date ??= date;
  step.place ??= place;
}

/** The ids of the steps that a reader can get to. */
export function reachable(story: Story): Set<string> {
  const steps = new Map(story.steps.map((step) => [step.id, step]));
  const met = new Set([startOf(story)?.id ?? ""]);
  for (const id of met) for (const { to } of steps.get(id)?.branches ?? []) met.add(to);
  return met;
}

/** A tour's ways and all that they follow from, to compare. Another story has none. */
export function routeOf({ kind, start, steps }: Story): string {
  if (kind !== "tour" && !steps.some(({ leg }) => leg)) return "";
  const stop = (step: Step): unknown[] => [
    step.id,
    nextOf(step)?.to,
    step.place?.latitude,
    step.place?.longitude,
    step.leg,
  ];
  return JSON.stringify([start, steps.map(stop)]);
}

/** Lays each storyline out downwards, with its branches to the right. */
export function tidy(story: Story): Story {
  const waiting = new Map(story.steps.map((step) => [step.id, step]));
  const take = (id?: string): Step | undefined => {
    const step = waiting.get(id ?? "");
    waiting.delete(id ?? "");
    return step;
  };
  const freeRows: number[] = [];
  const lay = (first: string | undefined, column: number, row: number): void => {
    const line: Step[] = [];
    for (let step = take(first); step; step = take(nextOf(step)?.to)) line.push(step);
    for (const step of line) {
      const sides = step.branches.filter(({ to }) => waiting.has(to));
      row = Math.max(row, freeRows[column] ?? 0, sides.length > 0 ? (freeRows[column + 1] ?? 0) : 0);
      step.position = { x: column * COLUMN, y: row * ROW };
      freeRows[column] = row + 1;
      for (const { to } of sides) lay(to, column + 1, row);
    }
  };
  lay(startOf(story)?.id, 0, 0);
  for (const id of waiting.keys()) lay(id, 0, Math.max(0, ...freeRows));
  return story;
}
