/** Telling of a correction, and taking one back. */
import { answer, api, type Types } from "../api/client";
import { session } from "./session.svelte";

export async function undo({ number }: Types["Correction"]): Promise<void> {
  try {
    const { description } = await answer(api.POST("/api/corrections/undo", { body: { number } }));
    session.tell(`Undone: ${description}`);
  } finally {
    session.revision += 1;
  }
}

/** Has every view load again, and offers to take the correction back. */
export function announce(correction: Types["Correction"]): void {
  session.revision += 1;
  session.offer(correction.description, { name: "Undo", run: () => undo(correction) });
}
