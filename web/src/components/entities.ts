import type { Types } from "../api/client";
import { thread } from "./words";

export function colourOf(type: Types["EntityType"]): string {
  return thread({ person: 0, place: 2, organization: 3, event: 4 }[type as string] ?? 7);
}
