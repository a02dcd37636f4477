import type { Types } from "../api/client";
import { address } from "../state/router.svelte";

/** A name in the filter `about` may end in its entity's key, which tells namesakes apart. */
export const KEY_AFTER_NAME = / ?(#\d+)$/;

/** The search that the address holds, less the number of its results. */
export function queryInAddress(): Types["AskedQuery"] {
  const one = (name: string): string | undefined => address.get(name) || undefined;
  const [about, exact, pictures] = [address.get("about"), one("exact") !== undefined, one("show") === "photos"];
  return {
    topic: address.get("q").trim(),
    exact,
    pictures,
    collections: [address.get("collection")].filter(Boolean),
    entities: [KEY_AFTER_NAME.exec(about)?.[1] ?? about].filter(Boolean),
    place: one("place"),
    since: one("since"),
    until: one("until"),
    genre: one("genre") as Types["AskedQuery"]["genre"],
    tone: one("tone") as Types["AskedQuery"]["tone"],
    documents: one("once") !== undefined,
    without_reprints: !exact,
  };
}
