import type { Types } from "../api/client";

export const GENRES: Record<Types["Genre"], string> = {
  news: "News",
  fiction: "Fiction",
  poem: "Poem",
  letter: "Letter or mail",
  transcript: "Transcript",
  reference: "Reference",
  other: "Other",
};
