import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { journey, samples } from "./browser.js";
import { button, call, drawing, eventually, field, MARKUP, pane, saved, stored } from "./helpers.js";

const ways = (story) => story.steps.map(({ id, branches }) => `${id}>${branches.map(({ to }) => to).join(",")}`);

journey("a story is woven from nothing, published and exported", [samples], async (given) => {
  const { page, context, server, look, isPhone } = given;
  await page.goto("/stories");
  await page.getByText("Weave your first story").waitFor();
  await look("stories-empty");
  await button(page, "Generate a story").click();
  await field(page, "Topic").fill("Ilse Maren");
  await button(page, "Generate").click();
  await page.waitForURL("**/stories/life-of-ilse-maren");
  await (await pane(page, "Canvas")).getByText("A biography").waitFor();
  await look("editor-generated");

  await page.getByRole("link", { name: "Stories" }).click();
  await button(page, "New story").click();
  await field(page, "Title").fill("The tower");
  await page.keyboard.press("Enter");
  const sources = await pane(page, "Sources");
  await sources.getByRole("searchbox").fill("storm destroyed the tower");
  const found = sources.getByRole("listitem").filter({ hasText: "After a storm" });
  await button(found, "Start with this").click();
  await found.getByText("In the story").waitFor();
  const [source] = await Promise.all([context.waitForEvent("page"), button(found, "ilse-maren.txt ↗").click()]);
  await source.getByRole("heading", { name: "ilse-maren" }).waitFor();
  await source.close();
  await button(sources, "Suggestions").click();
  await sources
    .getByRole("heading", { name: /Before and after|Causes|Contrasts|More on this/ })
    .first()
    .waitFor();
  await look("editor-suggestions");
  await button(sources, "Next step").first().click();

  const step = await pane(page, "Step");
  await field(step, "Heading").fill(MARKUP);
  await field(step, "Your words").fill("It stood for a century.");
  await field(step, "Date").fill("3 May 1924");
  await field(step, "Find a place").fill("Bergen, Norway");
  await step
    .getByRole("button", { name: /^Bergen/ })
    .first()
    .click();
  await button(step, "Enlarge").click();
  await look("editor-pin");
  await step.getByRole("application").press("ArrowUp");
  await step.getByRole("application").press("Enter");
  await eventually(async () => (await stored(server, "tower")).steps[1]?.place?.latitude > 60.4, true);
  await page.keyboard.press("Escape");
  await field(step, "Another step or story").selectOption({ label: "The life of Ilse Maren" });
  await button(step, "Connect").click();
  await button(step, "Add a picture").click();
  const buffer = Buffer.concat([await drawing(page, "steelblue"), Buffer.from("taken at home")]);
  await field(page, "Add pictures").setInputFiles({ name: "tower.png", mimeType: "image/png", buffer });
  await field(page, "Caption").fill("The new tower");
  await field(page, "Credit").fill("Harbour archive");
  await page.getByLabel("Alternative text").fill("A white lighthouse");
  await look("editor-picture");
  await button(page, "Use this picture").click();
  await saved(page);
  await look("editor-step");
  const { date, place, picture, links, passages, position } = (await stored(server, "tower")).steps[1];
  assert.deepEqual([date, place.name, picture.alt], ["1924-05-03", "Bergen", "A white lighthouse"]);
  assert.ok(place.latitude > 60.4 && place.latitude < 60.5, "the pin lies a little north of Bergen");
  assert.doesNotMatch(await (await fetch(`${server.url}api/pictures/file?id=${picture.id}`)).text(), /at home/);
  assert.deepEqual([links[0].story, passages.length], ["life-of-ilse-maren", 1]);

  // The canvas by keyboard: move a step, add two, join them, remove one, and undo and redo that.
  const canvas = await pane(page, "Canvas");
  const card = (id) => canvas.locator(`[data-step="${id}"] button`).first();
  await card(2).press("ArrowRight");
  await card(2).press("b");
  await card(2).press("n");
  await card(1).press("c");
  await card(3).press("Enter");
  await card(2).press("Delete");
  await saved(page);
  assert.deepEqual(ways(await stored(server, "tower")), ["1>4,3", "3>", "4>"]);
  for (const keys of ["Control+z", "Control+Shift+z", "Control+z"]) await page.keyboard.press(keys);
  await saved(page);
  const woven = await stored(server, "tower");
  assert.deepEqual(ways(woven), ["1>2,3", "2>3,4", "3>", "4>"]);
  assert.equal(woven.steps[1].position.x, position.x + 16);
  if (!isPhone) {
    await card(4).dragTo(card(4), { targetPosition: { x: 60, y: 86 } });
    await canvas.locator('[data-step="4"] .handle').dragTo(card(1));
    await saved(page);
    const { steps } = await stored(server, "tower");
    assert.deepEqual([steps[3].position.y, steps[3].branches[0].to], [woven.steps[3].position.y + 40, "1"]);
  }
  await look("editor-canvas");

  await button(page, "Export").click();
  await look("editor-export");
  const files = {};
  for (const format of await page.getByRole("dialog").locator("button:has(strong)").all()) {
    const [download] = await Promise.all([page.waitForEvent("download"), format.click()]);
    files[download.suggestedFilename().replace("tower.", "")] = readFileSync(await download.path());
  }
  assert.equal(Object.keys(files).join(" "), "html md docx timeline.json storymap.json twee geojson json");
  const exported = await context.newPage();
  await exported.setContent(String(files.html));
  assert.equal(await exported.locator("h2", { hasText: MARKUP }).count(), 1);
  assert.match(await exported.getByAltText("A white lighthouse").getAttribute("src"), /^data:image\/png/);
  await exported.close();
  await page.keyboard.press("Escape");

  await button(page, "Publish").click();
  await page.getByText("Published at").waitFor();
  await button(page, "Dismiss").click();
  await card(2).click();
  await button(page, "Preview").click();
  await page.getByRole("heading", { name: MARKUP }).waitFor();
  await page.getByRole("img", { name: "A white lighthouse" }).waitFor();
  await page.goBack();
  assert.ok(await button(page, "Undo").isEnabled());

  await page.goto("/stories");
  await field(page, "Import").setInputFiles({ name: "tower.json", mimeType: "application/json", buffer: files.json });
  await page.waitForURL("**/stories/tower-2");
  // The link led to a draft, which no export names.
  const original = await stored(server, "tower");
  original.steps[1].links = [];
  assert.deepEqual(await stored(server, "tower-2"), { ...original, published: false });
  await page.goto("/stories");
  await button(page, "Delete The tower").first().click();
  await button(page, "Delete").click();
  await button(page, "Delete The tower").nth(1).waitFor({ state: "detached" });
  await look("stories");
  await page.getByRole("link", { name: "Pictures" }).click();
  await page.getByRole("searchbox").fill("tram");
  await page.getByText("No picture has these words").waitFor();
  await page.getByRole("searchbox").fill("lighthouse");
  await button(page, "The new tower").waitFor();
  await look("pictures");
});

journey(
  "no edit is lost, and tabs do not overwrite each other",
  [],
  async ({ page, context, server, look, allow, t }) => {
    allow(/ERR_CONNECTION|ERR_FAILED|409/);
    await call(server, "stories/save", { story: { version: 1, title: "Quay", steps: [{ id: "1" }] } });
    const words = async (id = "quay") => (await stored(server, id)).steps[0].text;
    const tab = async () => {
      const opened = await context.newPage();
      await opened.goto("/stories/quay?pane=step");
      await field(opened, "Your words").waitFor();
      return opened;
    };
    await page.close();

    // The server dies, and then the tab does.
    const first = await tab();
    await server.kill();
    await field(first, "Your words").fill("Written in the dark");
    await first.getByText("safe in this browser").waitFor();
    await look("editor-offline", first);
    await first.close();
    t.after((await server.restart()).kill);
    const second = await tab();
    await saved(second);
    assert.equal(await words(), "Written in the dark");

    // A save arrives and its answer is lost: that is no conflict, and the tab goes on by itself.
    await second.route("**/save", async (route) => (await route.fetch(), route.abort()), { times: 1 });
    await field(second, "Your words").fill("Sent");
    await second.getByText("safe in this browser").waitFor();
    await field(second, "Your words").fill("Sent, and more");
    await saved(second);
    assert.equal(await words(), "Sent, and more");

    const third = await tab();
    await field(third, "Your words").fill("From one tab");
    await saved(third);
    await field(second, "Your words").fill("From the other");
    await second.getByRole("alertdialog").waitFor();
    await look("editor-conflict", second);
    assert.equal(await words(), "From one tab");
    await second.reload();
    await button(second, "Keep both").click();
    await second.waitForURL("**/stories/quay-my-copy");
    assert.deepEqual([await words(), await words("quay-my-copy")], ["From one tab", "From the other"]);
  },
);
