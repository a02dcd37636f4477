// The steps of docs/tutorial-editors.md, for its journey and for its pictures.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/server.js";
import { pane, saved } from "./helpers.js";

const tutorial = readFileSync(join(root, "docs/tutorial-editors.md"), "utf8");

/** Fails unless the controls that it meets are just those that the tutorial has in bold. */
export async function followTutorial(page, picture) {
  const met = new Set();
  const control = async (name, within = page) => {
    met.add(name);
    const named = { name, exact: true };
    const found = within
      .getByRole("button", named)
      .or(within.getByRole("link", named))
      .or(within.getByLabel(name, named))
      .or(within.getByRole("button").filter({ has: page.getByText(name, named) }))
      .first();
    await found.waitFor();
    return found;
  };
  const press = async (name, within) => (await control(name, within)).click();
  const told = (words) => (assert.ok(tutorial.includes(`\`${words}\``), `the tutorial lacks ${words}`), words);
  const type = async (name, words) => (await control(name)).fill(told(words));

  await page.goto("/");
  await press("Choose files");
  await (await control("A folder…")).setInputFiles(join(root, told("docs/examples/kelder")));
  await type("Collection (optional)", "Kelder Bay");
  await press("Add");
  await page.getByRole("heading", { name: "Library 4 documents" }).waitFor();
  await page.getByLabel("Dismiss").click();

  await press("The night of the great storm");
  await control("Outline");
  await page.getByRole("button", { name: "steered", exact: true }).hover();
  await page.locator("#arguments", { hasText: /who Ada Orwin.*Petrel/ }).waitFor();
  await press("Quotes");
  await page.getByRole("button", { name: /^Ada Orwin .*hear them calling/ }).waitFor();
  await picture("tutorial-reading");
  await press("Actors");
  await page.getByRole("button", { name: /^Ada Orwin person/ }).waitFor();

  await press("Library");
  await page.getByRole("searchbox").fill(told("Who rebuilt the engine?"));
  const first = page.getByRole("list", { name: "Passages" }).getByRole("listitem").first();
  await first.locator("strong", { hasText: "Lind" }).waitFor();
  await first.getByRole("link").click();
  await page.locator(".place", { hasText: "rebuilt its engine" }).waitFor();

  await press("Stories");
  await press("Generate a story");
  await type("Topic", "Ada Orwin");
  await press("Generate");
  await page.getByText("The library has too little").waitFor();
  await page.getByLabel("Dismiss").click();
  await (await pane(page, "Canvas")).getByRole("button", { name: /In 1909/ }).click();
  await pane(page, "Step");
  await type("Heading", "A ship of her own");
  await type("Your words", "Nobody else would have the Petrel.");
  const sources = await pane(page, "Sources");
  await type("Search the library", "harbour master fined");
  const fine = sources.getByRole("list", { name: "Found" }).getByRole("listitem").filter({ hasText: "fifty crowns" });
  await control("Next step", fine);
  await press("Branch", fine);
  await fine.getByText("In the story").waitFor();
  await control("Undo");
  await saved(page);
  const canvas = await pane(page, "Canvas");
  const [ship, side] = await Promise.all(
    [/A ship of her own/, /fifty crowns/].map((name) => canvas.getByRole("button", { name }).boundingBox()),
  );
  assert.ok(side.y - ship.y < 2 * ship.height, "the side path lies beside its step");
  await picture("tutorial-editor");

  await press("Preview");
  await page.getByRole("heading", { name: "A ship of her own" }).waitFor();
  await picture("tutorial-player");
  met.add("Go deeper");
  await page.getByRole("link", { name: /^Go deeper The harbour master/ }).click();
  await page.getByText("fifty crowns").waitFor();
  await press("Edit");

  await press("Export");
  const [download] = await Promise.all([page.waitForEvent("download"), press("Web page")]);
  assert.match(readFileSync(await download.path(), "utf8"), /A ship of her own[^]*fifty crowns/);
  await page.getByLabel("Close").click();
  await press("Publish");
  await page.getByText("Published at").waitFor();
  await press("Play");
  await page.getByRole("link", { name: "The life of Ada Orwin" }).waitFor();

  assert.deepEqual(met, new Set(Array.from(tutorial.matchAll(/\*\*(.+?)\*\*/g), ([, name]) => name)));
}
