import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { journey } from "./browser.js";
import { button, file, MARKUP } from "./helpers.js";

journey("a library is filled, searched, sorted and weeded", [], async ({ page, look, t }) => {
  const [dialog, documents] = [page.getByRole("dialog"), page.getByRole("list", { name: "Documents" })];
  const hasDocuments = (count) => page.getByRole("heading", { name: `Library ${count} document` }).waitFor();
  await page.goto("/?show=documents");
  await page.getByRole("heading", { name: "Start with a few texts" }).waitFor();
  await look("library-empty");

  await button(page, "Choose files").press("Enter");
  await dialog
    .getByLabel("Files…")
    .setInputFiles([
      file("notes.txt", "Ada Orwin built a ferry in 1902. She sailed it to Bergen."),
      file("table.csv", "body,year\nBo Lind left.,1902"),
    ]);
  await dialog.getByLabel("Collection").fill("Harbour");
  await look("library-add");
  await button(dialog, "Add").click();
  await hasDocuments(1);
  await page
    .getByRole("complementary")
    .getByRole("listitem")
    .filter({ hasText: /table.csv.*“Text column” under/ })
    .waitFor();
  await button(page, "Dismiss").click();

  // A second file of the same name is a second document.
  const drop = async (on) => page.dispatchEvent(on, "drop", { dataTransfer: await carried() });
  const carried = () =>
    page.evaluateHandle(() => {
      const dropped = new DataTransfer();
      dropped.items.add(new File(["Bo Lind baked bread for the whole village. He sold none of it."], "notes.txt"));
      return dropped;
    });
  await drop("main");
  await hasDocuments(2);
  await documents.getByText("Ada Orwin built").waitFor();

  await button(page, "Add documents").click();
  await button(dialog, "Paste text").click();
  await dialog.getByLabel("Text", { exact: true }).fill(`The miller wrote ${MARKUP} on the wall. Then he left.`);
  await dialog.getByLabel("Title").fill(MARKUP);
  await dialog.getByLabel("Written on").fill("1961-08-13");
  await button(dialog, "Add").click();
  await documents.getByRole("link", { name: MARKUP }).waitFor();

  const site = createServer((request, response) => {
    response.writeHead(request.url === "/storm" ? 200 : 404, { "content-type": "text/html" });
    response.end(
      "<title>The storm</title><p>A storm destroyed the old lighthouse, and the keeper fled to the town.</p>",
    );
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close());
  await button(page, "Add documents").click();
  await button(dialog, "From the web").click();
  await dialog.getByLabel("Addresses").fill(`http://127.0.0.1:${site.address().port}/storm`);
  await button(dialog, "Add").click();
  await documents.getByRole("link", { name: "The storm" }).waitFor();
  await page.reload();
  await hasDocuments(4);

  await documents.getByLabel("Choose The storm").press("Space");
  await look("library");
  await button(page, "Put in a collection").click();
  await dialog.getByRole("combobox").fill("Harbour");
  await page.keyboard.press("Enter");
  await page.getByRole("combobox", { name: "Collection", exact: true }).selectOption({ label: "Harbour (2)" });
  await documents.getByText("Bo Lind").waitFor({ state: "detached" });

  await button(page, "Rename the collection").click();
  await dialog.getByLabel("Name").fill(" Old port ");
  await page.keyboard.press("Enter");
  await page.waitForURL(/collection=Old%20port$/);
  await documents.getByText("Old port").nth(1).waitFor();
  assert.deepEqual(await page.getByRole("option").allTextContents(), ["The whole library", "Old port (2)"]);

  await page.getByRole("searchbox").fill("Who built the ferry?");
  const first = page.getByRole("list", { name: "Passages" }).getByRole("listitem").first();
  await first.locator("strong", { hasText: "Ada Orwin" }).waitFor();
  await button(page, "Filters").click();
  await page.reload();
  await first.waitFor();
  await look("search");
  await first.getByRole("link").click();
  await page.locator(".place", { hasText: "Ada Orwin built a ferry" }).waitFor();

  await page.goto("/?show=documents&since=1961&until=1961");
  await documents.getByText("13 Aug 1961").waitFor();
  assert.equal(await documents.getByRole("listitem").count(), 1);
  await documents.getByRole("link").click();
  await page.getByRole("region", { name: "Text" }).getByText("wall").waitFor();
  assert.equal(await page.getByRole("heading", { level: 1 }).textContent(), MARKUP);
  assert.equal(await page.locator("main img").count(), 0);

  await page.goBack();
  await page.getByLabel("Choose all").check();
  await button(page, "Remove").click();
  await page.keyboard.press("Escape");
  await hasDocuments(4);
  await button(page, "Remove").click();
  await button(dialog, "Remove").click();
  await hasDocuments(3);

  const line = (_, at) => JSON.stringify({ body: `Guest ${at} came in, ordered soup, paid and left. `.repeat(20) });
  await button(page, "Add documents").click();
  await drop("dialog");
  await dialog.getByText("notes.txt").waitFor();
  await dialog.getByLabel("Files…").setInputFiles(file("guests.jsonl", Array.from({ length: 9000 }, line).join("\n")));
  await dialog.getByText("More options").click();
  await dialog.getByLabel("Text column").fill("body");
  await look("library-options");
  await button(dialog, "Add").click();
  await page.getByText(/^[1-9][\d,]* done/).waitFor();
  await button(page.getByRole("complementary"), "Cancel").click();
  await page.getByText("Cancelled. What was finished is kept.").waitFor();
});
