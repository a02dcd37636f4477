// What the journeys share.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

export const MARKUP = `<img src=x onerror="alert(1)"> & <b>bold</b>`;

export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const field = (within, name) => within.getByLabel(name, { exact: true });
export const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
export const saved = (page) => page.getByText("Saved", { exact: true }).waitFor();

/** One of the editor's three panes, which a phone must first turn to. */
export async function pane(page, name) {
  await field(page, "Story title").waitFor();
  const panes = page.getByRole("group", { name: "Pane" });
  if (await panes.count()) await button(panes, name).click();
  return page.getByRole("region", { name, exact: true });
}

/** Calls the API as a script would. */
export async function call(server, path, body, token) {
  const response = await fetch(`${server.url}api/${path}`, {
    method: body ? "POST" : "GET",
    body: body instanceof Buffer ? body : JSON.stringify(body),
    headers: token ? { authorization: `Bearer ${token}` } : {},
  });
  assert.equal(response.status, 200, path);
  return response.json();
}

/** Waits until the server has no job left to do. */
export async function finished(server) {
  while ((await call(server, "jobs")).some(({ message }) => !message)) await setTimeout(50);
}

export const stored = async (server, id) => (await call(server, `stories/open?id=${id}`)).story;

/** Saves a story whose steps, numbered from 1, lead one to the next. */
export function saveStory(server, title, steps, more = {}) {
  const onward = (at) => (at + 1 < steps.length ? [{ to: String(at + 2) }] : []);
  const placed = (step, at) => ({ id: String(at + 1), position: { x: 0, y: 128 * at }, branches: onward(at), ...step });
  return call(server, "stories/save", { story: { version: 1, title, steps: steps.map(placed), ...more } });
}

/** Waits until the library has what is expected. */
export async function eventually(get, expected) {
  for (let left = 200; left > 0 && !isDeepStrictEqual(await get(), expected); left--) await setTimeout(50);
  assert.deepEqual(await get(), expected);
}

/** A PNG, drawn by the browser. */
export async function drawing(page, colour) {
  const url = await page.evaluate((colour) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 360 });
    const pen = canvas.getContext("2d");
    Object.assign(pen, { fillStyle: colour }).fillRect(0, 0, 640, 360);
    Object.assign(pen, { fillStyle: "ivory" }).fillRect(400, 80, 50, 280);
    return canvas.toDataURL();
  }, colour);
  return Buffer.from(url.split(",")[1], "base64");
}

/** The bytes of the file that a press on a button saves. */
export async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await download.path());
}
