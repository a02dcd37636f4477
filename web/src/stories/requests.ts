/** A reader's choices, and the addresses that hold them. The same choices give the same story. */
import type { Types } from "../api/client";
import { address, link } from "../state/router.svelte";

export type Request = Types["AskedStoryRequest"];

export const KINDS: Record<Types["StoryKind"], string> = { biography: "Biography", news: "News story", tour: "Tour" };
const WORDS = ["topic", "kind", "travel", "pace", "tone", "collection"] as const;

export function addressOf(request: Request, more: Record<string, string> = {}): string {
  const near = request.near ? `${request.near.latitude},${request.near.longitude}` : "";
  const words = Object.fromEntries(WORDS.map((name) => [name, request[name] ?? ""]));
  return link("/play", { ...words, minutes: request.minutes ?? "", near, ...more });
}

/** The choices in the address, if it asks for a story. The server says if one makes no sense. */
export function requestInAddress(): Request | undefined {
  const [latitude, longitude] = address.get("near").split(",").map(Number);
  const request: Request = Object.fromEntries(WORDS.map((name) => [name, address.get(name) || undefined]));
  request.minutes = Number(address.get("minutes")) || undefined;
  if (longitude !== undefined) request.near = { latitude, longitude };
  return request.topic || request.near ? request : undefined;
}
