import { answer, api, type Types } from "../api/client";
import { Loading } from "../api/loading.svelte";
import { session } from "./session.svelte";

/** The library's size and collections, kept up to date. */
export function loadContents(): Loading<Types["Contents"]> {
  const documentsDone = $derived(session.jobs.reduce((sum, job) => sum + job.documents, 0));
  // A long job's first documents can be searched before it ends.
  const stage = $derived(Math.floor(4 * Math.log2(1 + documentsDone)));
  return new Loading(
    () => {
      void [session.revision, stage];
      return answer(api.GET("/api/library"));
    },
    { isLasting: true },
  );
}
