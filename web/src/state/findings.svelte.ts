/** The library's findings, as every view shows them. */
import { answer, api, type Types } from "../api/client";
import { Loading } from "../api/loading.svelte";
import { session } from "./session.svelte";

/** The id of the story that holds them. */
export const FINDINGS_STORY = "_findings";

/** Some words of a document, by their offsets. */
export interface Place {
  key: number;
  start: number;
  end: number;
}

let shared: Loading<Types["Findings"]>;
let queue: Promise<unknown> = Promise.resolve();

/** Each answer is the whole list, so one request goes after the other. */
function inTurn(call: () => Parameters<typeof answer<Types["Findings"]>>[0]): Promise<Types["Findings"]> {
  const done = queue.then(() => answer(call()));
  queue = done.catch(() => undefined);
  return done;
}

async function change(call: Parameters<typeof inTurn>[0]): Promise<void> {
  try {
    shared.value = await inTurn(call);
  } catch (error) {
    // Another tab may have changed what this one asked about.
    shared.reload();
    throw error;
  }
}

export const findings = {
  /** The frame of the app calls this once. */
  start(): void {
    shared = new Loading(
      () => (void session.revision, session.isEditor ? inTurn(() => api.GET("/api/findings")) : new Promise(() => {})),
      { isLasting: true },
    );
  },

  get list(): Loading<Types["Findings"]> {
    return shared;
  },

  holding({ key, start, end }: Place): Types["Finding"] | undefined {
    return shared.value?.items.find((it) => it.key === key && it.passage.start <= start && end <= it.passage.end);
  },

  keep: (body: Place) => change(() => api.POST("/api/findings/keep", { body })),
  annotate: (id: string, former: string, note: string) =>
    change(() => api.POST("/api/findings/annotate", { body: { id, former, note } })),
  reorder: (id: string, before?: string) => change(() => api.POST("/api/findings/reorder", { body: { id, before } })),
  remove: (ids: string[]) => change(() => api.POST("/api/findings/remove", { body: { ids } })),
};
