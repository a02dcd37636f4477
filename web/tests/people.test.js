import assert from "node:assert/strict";
import { inquiry, journey } from "./browser.js";
import { button, call, downloaded, finished } from "./helpers.js";

async function paste(server, ...texts) {
  for (const text of texts) await call(server, "documents/paste", { text });
  await finished(server);
}

journey("a person's page has what they said, and what others claim", [inquiry], async ({ page, server, look }) => {
  const [said, claims] = ["Said", "Claims"].map((name) => page.getByRole("region", { name }));
  await finished(server);
  await page.goto("/");
  await page.getByRole("region", { name: "People" }).getByRole("link", { name: "Henrik Dahl" }).click();
  await page.getByRole("region", { name: "Profile" }).getByText("director").waitFor();
  await page.getByRole("link", { name: "Said", exact: true }).click();
  await button(page, "Only own words").click();
  await page.reload();
  await button(said.getByRole("listitem").filter({ hasText: "perfect order" }), "Keep").click();
  await button(said, "Add a note").waitFor();
  await look("person-said");
  assert.match(String(await downloaded(page, button(said, "Save 2 rows as CSV"))), /Nobody told me[^]*perfect order/);
  await page.getByRole("link", { name: "Claimed by others" }).click();
  await claims
    .getByRole("listitem")
    .filter({ hasText: /alleged\s+· source: Ingrid Berg.*cancelled/s })
    .waitFor();
  await look("person-claims");
  await page.goBack();
  await said.getByText("perfect order").waitFor();
});

journey("an unsure link is settled with one click, and that is undone", [], async ({ page, server, look }) => {
  await paste(server, "Tomas Lind met Henrik Dahl and Paul Ekker in Bergen. The weather was poor. He bought a boat.");
  const people = await call(server, "entities?type=person&top=3");
  const timelines = await Promise.all(people.map(({ key }) => call(server, `entity/timeline?key=${key}&top=9`)));
  await page.goto(
    `/entities/${people[timelines.findIndex(({ items }) => items.some((it) => it.unsure))].key}?show=sentences`,
  );
  const [doubt, boat] = [page.getByRole("group", { name: "Unsure" }), page.getByText("He bought a boat.")];
  await doubt.getByText("is “He”").waitFor();
  await look("person-unsure");
  await button(doubt, "No").dblclick();
  await boat.waitFor({ state: "detached" });
  await button(page, "Undo").click();
  await button(doubt, "Yes").click();
  await doubt.waitFor({ state: "detached" });
  await page.reload();
  await boat.waitFor();
  assert.equal(await doubt.count(), 0);
  assert.equal((await call(server, "corrections?top=9")).total, 1);
});

journey("a cast is reviewed by keyboard, in two tabs", [], async ({ page, context, server, look, allow }) => {
  allow(/404/);
  await paste(
    server,
    ...["Joseph Orwin opened a mill.", "Joseph Orwin bought a horse.", "Joe Orwin sold the mill."],
    ...["Thomas Reed built a ferry.", "Thomas Reed hired a cook.", "Tom Reed painted the ferry."],
  );
  const people = async () => (await call(server, "entities?type=person&top=9")).length;
  const before = await people();
  const press = async (key, left, tab = page) => {
    // The page takes no key while it loads, which it may begin to do at any moment.
    await tab.waitForFunction(
      (key) =>
        !document.querySelector('[aria-busy="true"]') &&
        (document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })), true),
      key,
    );
    await tab.getByText(left ? new RegExp(`^${left} questions? left`) : "No question is left").waitFor();
  };
  await page.goto("/entities");
  await page.getByRole("link", { name: "Review the cast" }).click();
  await page.getByText("2 questions left").waitFor();
  await look("review");
  const other = await context.newPage();
  await other.goto("/review");
  await other.getByText("2 questions left").waitFor();

  await press("y", 1);
  assert.equal(await people(), before - 1);
  await press("n", 1, other);
  await other.getByText("settled meanwhile").waitFor();
  await other.close();
  await press("l", 0);
  await page.reload();
  await button(page, "Go back to the 1 for later").click();
  await page.getByText("1 question left").waitFor();
  await press("n", 0);
  await look("review-done");
  await press("u", 1);
  await press("u", 2);
  assert.equal(await people(), before);
});

journey("a chronology shows where reports differ, and two people together", [inquiry], async (given) => {
  const { page, server, look } = given;
  const chronology = page.getByRole("region", { name: "Chronology" });
  await finished(server);
  await page.goto("/");
  await page.getByRole("button", { name: /Solveig.*\d documents/ }).click();
  await page.getByRole("link", { name: "Chronology" }).click();
  await chronology.getByText("Reports differ on a number: 12 passengers or 15 passengers").click();
  await look("chronology");
  assert.match(
    String(await downloaded(page, button(page, /^Save \d+ rows as CSV$/))),
    /12 passengers \(.*Herald.* or 15 passengers \(/,
  );

  await page.goto("/entities?q=Dahl");
  await page.getByRole("link", { name: /^Henrik Dahl/ }).click();
  await chronology.getByText("spoke to reporters").first().waitFor();
  await page.getByLabel("Together with").selectOption({ label: "With Greta Moen" });
  await page.reload();
  await chronology.getByText("Greta Moen met").first().waitFor();
  assert.equal(await chronology.getByText("spoke to reporters").count(), 0);
  await look("person-chronology");
});
