/** Making a new story in the library, and opening it in the editor. */
import { answer, api } from "../api/client";
import { tidy, type Story } from "./steps";

/** Saves a story under a new id, and gives the address of its editor. */
export async function create(story: Story): Promise<string> {
  const { id } = await answer(api.POST("/api/stories/save", { body: { story } }));
  return `/stories/${encodeURIComponent(id)}`;
}

/** The same for a generated story, which has no places on the canvas yet, and a notice that editing will outdate. */
export function createGenerated(story: Story): Promise<string> {
  return create(tidy(structuredClone({ ...story, notice: undefined })));
}
