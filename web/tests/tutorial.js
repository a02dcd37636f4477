// The steps of docs/tutorial-editors.md, for its journey and for its pictures.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/server.js";
import { button, downloaded, pane, saved } from "./helpers.js";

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
      .or(within.getByRole("link").filter({ has: page.getByText(name, named) }))
      .first();
    await found.waitFor();
    return found;
  };
  const press = async (name, within) => (await control(name, within)).click();
  const told = (words) => (assert.ok(tutorial.includes(`\`${words}\``), `the tutorial lacks ${words}`), words);
  const type = async (name, words) => (await control(name)).fill(told(words));

  const row = (words) => page.getByRole("listitem").filter({ hasText: words });
  const keep = async (within) => (await press("Keep", within), button(within, "Add a note").waitFor());

  await page.goto("/");
  await press("Choose files");
  await (await control("A folder…")).setInputFiles(join(root, told("docs/examples/inquiry")));
  await press("Add");
  await page.getByRole("heading", { name: "Library 9 documents" }).waitFor();
  await page.getByLabel("Dismiss").click();
  await page.getByText("1 file could not be read").waitFor();
  const storyline = page.getByRole("button", { name: /Solveig.*\d documents/ });
  await storyline.waitFor();
  await picture("tutorial-overview");
  await storyline.click();
  await press("Chronology");
  await page.getByText("Reports differ on a number").waitFor();

  await press("Library");
  await press("Henrik Dahl", page.getByRole("region", { name: "People" }));
  await press("Said");
  await keep(page.getByRole("region", { name: "Said" }).getByRole("listitem").filter({ hasText: "Nobody told me" }));
  await press("Add a note");
  await type("Note", "His denial, on the record.");
  await press("Save");
  await button(page, "Edit the note").waitFor();
  await picture("tutorial-person");
  await press("Claimed by others");
  await row(/source: Ingrid Berg/).waitFor();

  await press("Library");
  await press("Exact");
  await page.getByRole("searchbox").fill(told('"bow door"'));
  await control("Jan 2024");
  await picture("tutorial-search");
  await press("Jan 2024");
  await page.getByText("1 passage found").waitFor();
  await keep(row("cracked hinge, and"));
  await press("Repair needed before spring");
  await press("survey.txt");
  await page.getByRole("heading", { name: "survey.txt" }).waitFor();
  await press("Details");
  await type("Title", "Survey of the Solveig");
  await press("Save");
  await page.getByRole("heading", { name: "Survey of the Solveig" }).waitFor();
  await page.getByRole("region", { name: "Text" }).getByText("nine centimetres").click();
  await keep(page);

  await press("Library");
  await page.getByRole("searchbox").fill(told("Who inspected the Solveig?"));
  await page.getByRole("list", { name: "Passages" }).locator("strong", { hasText: "Paul Ekker" }).waitFor();
  await page.getByRole("searchbox").fill(told("Who insured the ferry?"));
  await page.getByText("No answer was found").waitFor();

  await press("Findings");
  await press("Move down");
  await page.getByText("Now 2 of 3").waitFor({ state: "attached" });
  await picture("tutorial-findings");
  const file = String(await downloaded(page, await control("Save for Word")));
  assert.match(file, /cracked hinge.*Ingrid Berg.*His denial.*Nobody told me.*nine centimetres.*Survey of the Solveig/);

  await press("Open as a story");
  await pane(page, "Step");
  await type("Heading", "The warning");
  await saved(page);
  await press("Export");
  assert.match(String(await downloaded(page, await control("Web page"))), /The warning[^]*Nobody told me/);

  assert.deepEqual(met, new Set(Array.from(tutorial.matchAll(/\*\*(.+?)\*\*/g), ([, name]) => name)));
}
