import assert from "node:assert/strict";
import { journey, samples } from "./browser.js";
import { button, finished } from "./helpers.js";

journey(
  "a question gets its answer, or the word that there is no answer",
  [samples],
  async ({ page, server, look }) => {
    const [search, passages] = [page.getByRole("searchbox"), page.getByRole("list", { name: "Passages" })];
    const none = page.getByText("No answer was found");
    await finished(server);
    await page.goto("/?q=Who rejected the plan?");
    await passages.locator("strong", { hasText: "Brandt" }).first().waitFor();
    assert.equal(await none.count(), 0);
    await look("search-answer");
    await search.fill("How much did the tower at Hvidrev cost?");
    await none.waitFor();
    assert.equal(await passages.locator("strong").count(), 0);
    await look("search-no-answer");
    await search.fill("Helen Okafur");
    await page.getByText("Did you mean").getByRole("link", { name: "Helen Okafor" }).click();
    await passages.getByText("Okafor").first().waitFor();

    await search.fill('"coast guard" AND fisher*');
    await page.waitForURL(/fisher/);
    await button(page, "Exact").click();
    await page.reload();
    await page.getByText("1 passage found").waitFor();
    assert.match((await passages.locator("mark").allTextContents()).join(" "), /^fisherman coast guard$/);
    await look("search-exact");
    await search.fill('"secret account"');
    await page.getByText("0 passages found").waitFor();
  },
);
