// A list shows all that there is, says what narrows it, and is the same after Back.
import assert from "node:assert/strict";
import { journey } from "./browser.js";
import { button, call, field, finished } from "./helpers.js";

journey("Back keeps Show more, and a filter is never hidden", [], async ({ page, server, look }) => {
  const note = (_, at) => JSON.stringify({ title: `Note ${at}`, date: "1950", text: `Ada sold ${at + 2} ferries.` });
  await call(server, "documents/upload?name=notes.jsonl", Buffer.from(Array.from({ length: 40 }, note).join("\n")));
  await finished(server);
  const results = page.getByRole("list", { name: "Passages" }).getByRole("link");
  await page.goto("/?q=ferries");
  await button(page, "Show more").click();
  await results.nth(20).click();
  await page.getByRole("region", { name: "Text" }).waitFor();
  await page.goBack();
  await results.nth(23).waitFor();
  await page.getByRole("searchbox").fill("sold ferries");
  await results.nth(12).waitFor({ state: "detached" });

  await button(page, "Filters").click();
  await field(page, "Until").fill("1900");
  await button(page, "Filters").click();
  await results.first().waitFor({ state: "detached" });
  await look("search-filtered");
  await button(page, "Clear the filter Until 1900").click();
  await results.first().waitFor();
});

journey.desktop("Split reaches every mention", [], async ({ page, server }) => {
  const day = (_, at) => `Ada Orwin woke on day ${at}. She rowed.`;
  await call(server, "documents/paste", { text: Array.from({ length: 250 }, day).join("\n\n") });
  await finished(server);
  const dialog = page.getByRole("dialog");
  await page.goto("/documents/1?tab=actors");
  await button(page, /^Ada Orwin person/).click();
  await button(page, "Split").click();
  await dialog.getByText(/100 of [45]\d\d/).waitFor();
  await button(dialog, "Show more").click();
  await dialog.getByText(/200 of [45]\d\d/).waitFor();
  await dialog.getByRole("searchbox").fill("she");
  const all = button(dialog, /^Tick all 2\d\d$/);
  const count = Number(/\d+/.exec(await all.textContent())[0]);
  assert.ok(count > 200);
  await all.click();
  await dialog.getByText(`${count} ticked`).waitFor();
  await dialog.getByLabel("The other’s name").fill("Bo Lind");
  await button(dialog, "Split").click();
  assert.match(await button(page, /^Bo Lind/).textContent(), new RegExp(`${count} mentions`));
});
