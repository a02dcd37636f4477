import { answer, type Types } from "./client";

/** Has the browser save the file that a call answers with. The call needs `parseAs: "blob"`. */
export async function download(
  call: Promise<{ data?: Blob; error?: Types["Fault"]; response: Response }>,
): Promise<void> {
  const href = URL.createObjectURL(await answer(call));
  const name = (await call).response.headers.get("content-disposition")?.split("''")[1] ?? "";
  Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
