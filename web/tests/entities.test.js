import assert from "node:assert/strict";
import { journey, samples } from "./browser.js";
import { button, downloaded } from "./helpers.js";

journey("a person is followed across the library", [samples], async ({ page, look }) => {
  const [dialog, timeline] = [page.getByRole("dialog"), page.getByRole("region", { name: "Timeline" })];
  await page.goto("/entities");
  await page.getByRole("link", { name: "Martin Voss" }).waitFor();
  await look("entities");
  await page.getByRole("button", { name: "Places" }).click();
  await page.getByRole("link", { name: "Martin Voss" }).waitFor({ state: "detached" });
  await look("places");
  await page.getByRole("button", { name: "People" }).click();
  await page.getByRole("searchbox").fill("mare");
  await page.waitForURL(/q=mare/);
  await page.getByRole("link", { name: "Ilse Maren" }).press("Enter");

  await page.getByRole("region", { name: "Deals with" }).getByRole("link", { name: "Aksel Brandt" }).waitFor();
  await page.getByRole("region", { name: "Places" }).getByRole("link", { name: "Copenhagen" }).first().waitFor();
  await page.getByRole("link", { name: "Every sentence" }).click();
  await timeline.getByText("awarded her a medal").waitFor();
  await look("entity");
  const table = async () => {
    await page.locator('[aria-busy="true"]').waitFor({ state: "detached" });
    const text = String(await downloaded(page, button(timeline, /^Save \d+ rows? as CSV$/)));
    assert.equal(text.match(/,ilse-maren.txt,/g).length, await timeline.getByRole("listitem").count());
    return text;
  };
  assert.match(await table(), /^\uFEFFdate,text,[^]*In 1912[^]*^1927,"?She married Brandt/m);
  await timeline.getByLabel("From").fill("1927");
  await timeline.getByLabel("From").press("Enter");
  await timeline.getByText("In 1912").waitFor({ state: "detached" });
  assert.match(await timeline.getByRole("listitem").first().textContent(), /1927\s+She married Brandt/);
  assert.doesNotMatch(await table(), /In 1912/);
  assert.match(await table(), /founded a workshop/);
  await timeline.getByRole("button", { name: "Only stated dates" }).click();
  await timeline.getByText("founded a workshop").waitFor({ state: "detached" });
  assert.doesNotMatch(await table(), /founded a workshop/);

  await page.getByRole("button", { name: "Merge" }).click();
  await dialog.getByRole("searchbox").fill("Voss");
  await dialog.getByLabel("Martin Voss").check();
  await dialog.getByRole("button", { name: "Merge" }).click();
  await page.getByText("in 2 documents").waitFor();
  await page.getByRole("button", { name: "Split" }).click();
  await dialog.getByLabel("ilse-maren.txt").check();
  await dialog.getByLabel("The other’s name").fill("Ilse Brandt");
  await dialog.getByRole("button", { name: "Split" }).click();
  await page.getByRole("heading", { name: "Ilse Brandt", exact: true }).waitFor();
  await page.getByRole("button", { name: "Rename" }).click();
  await dialog.getByLabel("Name").fill("<i>Ilse</i>");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "<i>Ilse</i>", exact: true }).waitFor();

  await page.getByRole("link", { name: "Every sentence" }).click();
  await timeline.getByRole("listitem").filter({ hasText: "medal" }).getByRole("link").click();
  await page.locator(".place", { hasText: "medal" }).waitFor();
});
