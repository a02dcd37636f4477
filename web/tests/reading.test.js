import assert from "node:assert/strict";
import { journey, samples } from "./browser.js";
import { button } from "./helpers.js";

function panes(page) {
  const [text, outline, chain] = ["Text", "Outline", "Chain"].map((name) =>
    page.getByRole("region", { name, exact: true }),
  );
  return { text, outline, chain, place: text.locator(".place"), dialog: page.getByRole("dialog") };
}

journey("a text is read by its events, and its actors corrected", [samples], async ({ page, context, look, allow }) => {
  const { text, outline, chain, place, dialog } = panes(page);
  await page.goto("/");
  await page.getByRole("link", { name: "harbour-theft.txt" }).click();
  await button(outline, /Voss not resist/).waitFor();
  await button(text, "sailed").hover();
  assert.match((await text.locator(".argument").allTextContents()).join("|"), /^he\|it\|.*Bay/);
  await page.locator("#arguments", { hasText: "across Kelder Bay" }).waitFor();
  await look("reading");
  const table = await page.request.get(await page.getByText("Save events as CSV").getAttribute("href"));
  assert.match(await table.text(), /Martin Voss,sail,,ferry/);
  await text.press("ArrowRight");
  await page.locator("#arguments", { hasText: "who Police" }).waitFor();

  for (const [notation, step] of [
    ["pairs", /^arrest:subj$/],
    ["arguments", /arrest:subj \(police,/],
    ["supersenses", /arrest:subj \(\w+,PERSON/],
    ["roles", /arrest:subj \(.*person/],
  ]) {
    await page.getByLabel("Notation").selectOption(notation);
    await outline.getByText(step).waitFor();
  }
  await page.getByLabel("Notation").selectOption("plain");

  await page.getByRole("link", { name: "Next document" }).click();
  await page.getByRole("heading", { name: "ilse-maren.txt" }).waitFor();
  await button(page, "Actors").click();
  await button(page, /^Ilse Maren person/).waitFor();
  await look("reading-actors");
  await button(page, /^Ilse Maren person/).press("Enter");
  await page.getByLabel("Order").selectOption("time");
  await button(chain, /wrote a memoir/).click();
  await place.getByText("memoir").waitFor();
  await page.reload();
  await place.getByText("memoir").waitFor();
  await look("reading-chain");

  // Another tab has the same actor open, and must not undo what this one does.
  const other = await context.newPage();
  await other.goto(page.url());
  await button(other, "Rename").click();
  await button(page, "Rename").click();
  await dialog.getByLabel("Name").fill("Ilse <b>Maren</b>");
  await page.keyboard.press("Enter");
  await button(chain, /Ilse <b>Maren<\/b> married/).waitFor();
  allow(/409/);
  await button(other.getByRole("dialog"), "Rename").click();
  await other.getByRole("alert").getByText("changed elsewhere").waitFor();
  await other.close();

  await button(page, "Split").click();
  await dialog
    .getByLabel(/She married/)
    .first()
    .waitFor();
  await dialog
    .locator("label", { hasText: /She married/ })
    .filter({ has: page.locator("strong", { hasText: "She" }) })
    .click();
  await dialog.getByLabel("The other’s name").fill("Her sister");
  await look("reading-split");
  await button(dialog, "Split").click();
  await button(page, /^Her sister person 1 event/).waitFor();
  await button(page, /^Ilse <b>Maren<\/b> person/).click();
  await button(page, "Merge").click();
  await dialog.getByLabel("Her sister").check();
  await button(dialog, "Merge").click();
  await page.getByRole("list", { name: "Actors" }).waitFor();
  await button(page, /^Her sister/).waitFor({ state: "detached" });

  await page.goto("/");
  await page.getByRole("link", { name: "the-millers-goose.txt" }).click();
  await button(page, "Quotes").click();
  await button(page, /^fox\b.*He will shoot me/).click();
  await place.getByText("shoot").waitFor();
  await look("reading-quotes");
  await button(page.getByRole("listitem").filter({ hasText: "He will shoot me" }), "Change speaker").click();
  await dialog.getByRole("radio", { name: /^goose/ }).check();
  await look("reading-speaker");
  await button(dialog, "Save").click();
  await button(page, /^goose\b.*He will shoot me/).waitFor();
  await button(page, "Chart").click();
  await button(page, /^(goose and miller|miller and goose)/).click();
  await place.getByText("owned").waitFor();
  await look("reading-chart");
});

journey("a long text scrolls with its outline, and only what is near is there", [], async ({ page }) => {
  const { text, outline, place } = panes(page);
  const day = (_, at) =>
    at % 2
      ? `Ada woke, ate, worked and slept on day ${at}.`
      : `Bo counted ${at} sheep. ${"A long, grey, wet day. ".repeat(9)}`;
  await page.request.post("/api/documents/paste", { data: { text: Array.from({ length: 300 }, day).join("\n\n") } });
  await page.goto("/");
  await page.getByRole("heading", { name: "Library" }).waitFor();
  await page.goto("/documents/1?at=30000");
  await place.waitFor();

  /** Waits until the event in the middle of one pane is on the other's screen, and gives its number. */
  const together = async (beyond) => {
    const found = await page.waitForFunction(([least, most]) => {
      const [one, other] = ["Text", "Outline"].map((name) => {
        const pane = document.querySelector(`[aria-label=${name}]`);
        const { top, bottom } = pane.getBoundingClientRect();
        const isSeen = (it) => it.getBoundingClientRect().bottom > top && it.getBoundingClientRect().top < bottom;
        return [...pane.querySelectorAll("[data-event]")].filter(isSeen).map((it) => Number(it.dataset.event));
      });
      const middle = other[other.length >> 1];
      const isBold = document.querySelector(`.seen[data-event="${middle}"]`);
      return isBold && one.includes(middle) && least < middle && middle < most && middle;
    }, beyond);
    return found.jsonValue();
  };
  const wheel = (pane, pixels) => pane.hover().then(() => page.mouse.wheel(0, pixels));
  const opened = await together([300, 700]);
  assert.ok(
    await place.evaluate((it) => it.getBoundingClientRect().top > 0 && it.getBoundingClientRect().top < innerHeight),
  );
  assert.ok((await text.locator("p").count()) < 100);
  await wheel(text, -6000);
  const earlier = await together([0, opened - 50]);
  await wheel(outline, 5000);
  await together([earlier + 100, 9999]);

  await page.getByRole("switch", { name: "Scroll together" }).uncheck();
  const before = await outline.evaluate((it) => it.scrollTop);
  await wheel(text, -99999);
  await text.locator('[data-event="0"]').waitFor();
  assert.ok(Math.abs((await outline.evaluate((it) => it.scrollTop)) - before) < 100);
});
