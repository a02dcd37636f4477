import { address } from "./router.svelte";

/** The collection and the dates in the address. Whoever reads one of them follows only that. */
export function scopeInAddress(): { collection: string; since?: string; until?: string } {
  const collection = $derived(address.get("collection"));
  const since = $derived(address.get("since") || undefined);
  const until = $derived(address.get("until") || undefined);
  return {
    get collection() {
      return collection;
    },
    get since() {
      return since;
    },
    get until() {
      return until;
    },
  };
}
