import assert from "node:assert/strict";
import { inquiry, journey } from "./browser.js";
import { button, downloaded, finished } from "./helpers.js";

journey("an overview leads to a storyline's documents, and says what is missing", [inquiry], async (given) => {
  const { page, server, look } = given;
  await finished(server);
  await page.goto("/");
  await page.getByText("1 file could not be read").click();
  await page.getByRole("list", { name: "Files that were not read" }).getByText("logbook.pdf").waitFor();
  await page.getByRole("region", { name: "People" }).getByRole("link", { name: "Henrik Dahl" }).waitFor();
  await page.getByRole("button", { name: /Solveig.*\d documents/ }).press("Enter");
  const documents = page.getByRole("list", { name: "Its documents" });
  await documents.waitFor();
  await look("overview");
  assert.equal(
    String(await downloaded(page, button(page, "Save 2 rows as CSV")))
      .trim()
      .split("\n").length,
    3,
  );
  await documents.getByRole("link", { name: "Divers raise the ferry Solveig" }).click();
  await page.getByRole("region", { name: "Text" }).getByText("seabed").waitFor();
  await page.goBack();
  await documents.waitFor();
  await page.getByText("1 file could not be read").click();
  await button(page, "Clear the list").click();
  await page.getByText("1 file could not be read").waitFor({ state: "detached" });
});

journey("the counts of exact matches narrow them, and Back widens them", [inquiry], async ({ page, server, look }) => {
  const count = (group, name) => page.getByRole("region", { name: group }).getByRole("link", { name });
  await finished(server);
  await page.goto('/?q="bow door"&exact=1');
  await page.getByText("6 passages found").waitFor();
  await count("When", "Apr 2024 2").click();
  await page.getByText("2 passages found").waitFor();
  await count("Who", "Henrik Dahl 1").click();
  await page.getByText("1 passage found").waitFor();
  await page.reload();
  await button(page, "Clear the filter Mentions Henrik Dahl").waitFor();
  await count("Genre", /1$/).waitFor();
  await look("search-narrowed");
  assert.match(
    String(await downloaded(page, button(page, "Save 1 row as CSV"))),
    /^\uFEFFtext,.*\n.*Nobody told me.*\n$/,
  );
  await page.goBack();
  await page.getByText("2 passages found").waitFor();
  await button(page, "Clear the filter In Apr 2024").click();
  await page.getByText("6 passages found").waitFor();
});
