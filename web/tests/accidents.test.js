// What users bring and do without meaning to.
import assert from "node:assert/strict";
import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { journey, samples } from "./browser.js";
import { button, call, field, file, finished, saved } from "./helpers.js";

const LONG = "W".repeat(500);

journey("long, unbroken and right-to-left words break no page", [], async ({ page, server, look }) => {
  const texts = {
    [LONG]: `Ada Orwin built a ferry in 1902. She met Mr. ${LONG} in Bergen in 1910. "It floats," said Mr. ${LONG}.`,
    "مقال عن البحر": "وصلت السفينة إلى الميناء.",
    Crew: "Ada Orwin\nBo Lind\nCy Hale\nDora Novak\n",
  };
  for (const [title, text] of Object.entries(texts)) {
    await call(server, "documents/paste", { title, text, collection: LONG, any_language: true });
    await finished(server);
  }
  const isLow = async (it) => assert.ok((await it.first().boundingBox()).height < 260, "it fills the screen");
  /** The box of each line that an element's words take. */
  const linesOf = (it) =>
    it.evaluate((element) => {
      const range = new Range();
      range.selectNodeContents(element);
      return [...range.getClientRects()].map((box) => box.toJSON());
    });
  const paragraph = page.getByRole("region", { name: "Text" }).locator("p");

  await page.goto("/");
  await isLow(page.getByRole("link", { name: /^WWW/ }));
  await look("long-library");
  await page.goto("/?q=Ada+built");
  await button(page, "Filters").click();
  await page.locator("mark", { hasText: "Ada" }).first().waitFor();
  await isLow(page.getByRole("list", { name: "Passages" }).getByRole("link", { name: "WWW" }));
  await look("long-search");
  await page.goto("/documents/1?tab=quotes");
  await page.getByRole("list", { name: "Quotes" }).getByText("It floats").waitFor();
  await look("long-reading");

  await page.goto("/documents/2");
  const [[line], { x, width }] = [await linesOf(paragraph), await paragraph.boundingBox()];
  assert.ok(Math.abs(line.right - x - width) < 2, "Arabic starts at the right");
  await page.goto("/documents/3");
  await paragraph.getByText("Novak").waitFor();
  const lines = (await Promise.all((await paragraph.all()).map(linesOf))).flat();
  assert.equal(new Set(lines.filter(({ width }) => width > 0).map(({ top }) => Math.round(top))).size, 4);

  await page.goto("/entities?q=Ada");
  await page.getByRole("link", { name: /^Ada Orwin person/ }).click();
  await page.getByRole("link", { name: "Every sentence" }).click();
  await isLow(page.getByRole("region", { name: "Timeline" }).getByRole("link", { name: /^WWW/ }));
  await look("long-entity");
  await page.getByRole("link", { name: "Tell the story" }).click();
  await button(page, "Keep and edit").click();
  await field(page, "Story title").fill(LONG);
  await saved(page);
  await look("long-editor");
  await button(page, "Preview").click();
  await isLow(page.getByRole("heading", { name: /^WWW/ }));
  await look("long-player");
  await page.goto("/stories");
  await isLow(page.getByRole("heading", { name: /^WWW/ }));
  await button(page, `Delete ${LONG}`).click();
  await look("long-question");
});

journey("an empty, a cut and a huge file stop no other", [], async ({ page, server, look }) => {
  const files = { "empty.txt": "", "cut.pdf": "%PDF-1.4\n1 0 obj", "huge.txt": "", "whole.txt": "Ada built a ferry." };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(server.folder, name), text);
  truncateSync(join(server.folder, "huge.txt"), 251 << 20);
  await page.goto("/");
  await button(page, "Choose files").click();
  await field(page, "Files…").setInputFiles(Object.keys(files).map((name) => join(server.folder, name)));
  await button(page, "Add").click();
  await page.getByText("Not added: huge.txt").waitFor();
  await page
    .getByRole("complementary")
    .getByText(/cut.pdf: .*cut short/)
    .waitFor();
  await page.getByRole("link", { name: "whole.txt" }).waitFor();
  await look("library-problems");
});

journey("the server stops, and comes back", [samples], async ({ page, server, allow, t }) => {
  allow(/ERR_CONNECTION|ERR_EMPTY_RESPONSE|ERR_SOCKET/);
  const line = (_, at) => JSON.stringify({ text: `Guest ${at} came in, ordered soup, paid and left. `.repeat(20) });
  await page.goto("/");
  await button(page, "Add documents").click();
  await field(page, "Files…").setInputFiles(file("guests.jsonl", Array.from({ length: 9000 }, line).join("\n")));
  await button(page, "Add").click();
  const tray = page.getByRole("complementary");
  await tray.getByRole("progressbar").waitFor();
  await server.kill();
  await tray.getByText("does not answer").waitFor();
  await page.getByRole("link", { name: "People and places" }).click();
  await page.getByRole("alert").getByText("does not answer").waitFor();

  t.after((await server.restart()).kill);
  await tray.getByText("Taleweft was stopped meanwhile").waitFor();
  await page.getByRole("link", { name: "Martin Voss" }).waitFor();
});

journey("Back finds the place in a list, and a tab what others added", [], async ({ page, server }) => {
  const notes = Array.from({ length: 25 }, (_, at) => JSON.stringify({ title: `Note ${at}`, text: `Bo ate ${at}.` }));
  await call(server, "documents/upload?name=notes.jsonl", Buffer.from(notes.join("\n")));
  await finished(server);
  await page.goto("/?show=documents");
  const note = page.getByRole("link", { name: "Note 9", exact: true });
  await note.scrollIntoViewIfNeeded();
  const left = await page.evaluate(() => scrollY);
  assert.ok(left > 500);
  await note.click();
  await page.getByRole("heading", { name: "Note 9", level: 1 }).waitFor();
  await page.goBack();
  await page.waitForFunction((left) => Math.abs(scrollY - left) < 2, left);

  await call(server, "documents/paste", { title: "From another tab", text: "Cy slept." });
  await finished(server);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await page.getByRole("link", { name: "From another tab" }).waitFor();

  await page.evaluate(() => (history.pushState(null, "", "/stories/caf%C3"), dispatchEvent(new Event("popstate"))));
  await page.getByRole("heading", { name: "There is no such page" }).waitFor();
});
