/** Sending files to the library. */
import { answer, api, asUpload } from "../api/client";
import type { paths } from "../api/schema";
import { session } from "../state/session.svelte";

/** The server's limit, less room for the list of names. */
const LIMIT_MIB = 250;

type Options = paths["/api/documents/upload"]["post"]["parameters"]["query"];

/** Sends files in as few requests as the limit allows, and shows their jobs. One that is too large stops no other. */
export async function upload(files: File[], query: Options): Promise<void> {
  if (files.length === 0) throw new Error("There are no files in that folder.");
  const tooLarge = files.filter(({ size }) => size > LIMIT_MIB << 20);
  const batches: File[][] = [];
  let room = -1;
  for (const file of files.filter((file) => !tooLarge.includes(file))) {
    if (file.size > room) {
      batches.push([]);
      room = LIMIT_MIB << 20;
    }
    batches[batches.length - 1].push(file);
    room -= file.size;
  }
  for (const batch of batches) {
    const list = JSON.stringify(batch.map((file) => [file.webkitRelativePath || file.name, file.size]));
    const params = { query };
    void session.follow(
      await answer(api.POST("/api/documents/upload", { params, ...asUpload(new Blob([list, "\n", ...batch])) })),
    );
  }
  if (tooLarge.length > 0) {
    const names = tooLarge.map(({ name }) => name).join(", ");
    session.tell(`Not added: ${names}. A file may have ${LIMIT_MIB} MiB: split it, or pack it as a zip file.`, true);
  }
}

export function isShown({ name }: { name: string }): boolean {
  return !name.startsWith(".");
}

/** What was dropped, with the files inside any folders. */
export async function droppedFiles(dropped: DataTransfer): Promise<File[]> {
  const items = [...dropped.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const found = items.map(({ entry, file }) => (entry?.isDirectory ? filesIn(entry) : file ? [file] : []));
  return (await Promise.all(found)).flat();
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) return [await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle))];
  const [reader, entries] = [(entry as FileSystemDirectoryEntry).createReader(), [] as FileSystemEntry[]];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (some.length === 0) break;
    entries.push(...some.filter(isShown));
  }
  entries.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  return (await Promise.all(entries.map(filesIn))).flat();
}
