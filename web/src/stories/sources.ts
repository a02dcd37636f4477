import { answer, api, hasStatus, type Types } from "../api/client";
import { link } from "../state/router.svelte";

/** The address of a passage in its document, or in the earlier version that has its words. */
export async function sourceAddress({ document, start, end, text }: Types["Passage"]): Promise<string> {
  try {
    const { key, version, ...span } = await answer(
      api.POST("/api/stories/quoted", { body: { document, start, end, text } }),
    );
    return version
      ? link(`/documents/${key}/versions`, { version, ...span })
      : link(`/documents/${key}`, { at: span.start });
  } catch (error) {
    throw hasStatus(error, 404) ? new Error("The library no longer has the document with these words.") : error;
  }
}
