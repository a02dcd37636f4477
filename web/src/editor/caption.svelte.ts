/** A picture's caption, credit and alternative text, while they are being edited. */
import { answer, api, Fault, type Types } from "../api/client";
import { Autosave, autosaves, type Kept } from "../state/autosave.svelte";
import { fingerprint } from "../state/fingerprint";
import { link } from "../state/router.svelte";

type Picture = Types["Picture"];
type Stored = Types["StoredPicture"];

export const captionName = (id: string): string => `picture ${id}`;
export const allPictures = (): Promise<Stored[]> =>
  answer(api.GET("/api/pictures", { params: { query: { text: "" } } }));

/** This tab's words for a picture, unless the library has later ones. */
export function knownCaption({ picture, revision }: Stored): Caption | undefined {
  const known = autosaves.get(captionName(picture.id)) as Caption | undefined;
  return known && (!known.isSaved || known.revision! >= revision) ? known : undefined;
}

/** The same, or else the library's, with any edits that a closed tab left. */
export async function openCaption(stored: Stored): Promise<Caption> {
  const known = knownCaption(stored);
  if (known) return known;
  const [name, kept] = [captionName(stored.picture.id), { value: stored.picture, revision: stored.revision }];
  const caption = new Caption(name, kept);
  autosaves.set(name, caption);
  await caption.recover(kept);
  return caption;
}

export class Caption extends Autosave<Picture> {
  get title(): string {
    return this.value.caption || "A picture";
  }

  get address(): string {
    return link("/stories", { show: "pictures", picture: this.value.id });
  }

  protected fingerprint(picture: Picture): string {
    return fingerprint(picture);
  }

  protected async fetch(): Promise<Kept<Picture>> {
    const stored = (await allPictures()).find(({ picture }) => picture.id === this.value.id);
    if (!stored) throw new Fault("the picture was deleted", 404);
    return { value: stored.picture, revision: stored.revision };
  }

  protected async store(picture: Picture): Promise<number> {
    return (await answer(api.POST("/api/pictures/describe", { body: { picture, revision: this.revision! } }))).revision;
  }
}
