/** The library's stories, and making a new one. */
import { answer, api, type Types } from "../api/client";
import { FINDINGS_STORY } from "../state/findings.svelte";
import { tidy, type Story } from "./steps";

/** All but the one that holds the findings, which have a view of their own. */
export async function listStories(): Promise<Types["StorySummary"][]> {
  return (await answer(api.GET("/api/stories"))).filter(({ id }) => id !== FINDINGS_STORY);
}

/** Saves a story under a new id, and gives the address of its editor. */
export async function create(story: Story): Promise<string> {
  const { id } = await answer(api.POST("/api/stories/save", { body: { story } }));
  return `/stories/${encodeURIComponent(id)}`;
}

/** The same for a generated story, which has no places on the canvas yet, and a notice that editing will outdate. */
export function createGenerated(story: Story): Promise<string> {
  return create(tidy(structuredClone({ ...story, notice: undefined })));
}
