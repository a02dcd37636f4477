import { backupNames } from "../state/backups";
import { allPictures, captionName, openCaption } from "./caption.svelte";
import { openDraft } from "./draft.svelte";

/** Goes on saving the stories and captions that closed tabs left unsaved. What fails here stays backed up. */
export async function resumeSaving(): Promise<void> {
  const names = backupNames();
  const stories = names.filter((name) => name.startsWith('"')).map((name) => openDraft(JSON.parse(name)));
  const pictures = names.some((name) => name.startsWith(captionName(""))) ? allPictures() : Promise.resolve([]);
  const captions = pictures.then((all) =>
    Promise.all(all.filter(({ picture }) => names.includes(captionName(picture.id))).map(openCaption)),
  );
  await Promise.allSettled([...stories, captions]);
}
