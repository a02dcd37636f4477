// Readers get what the editor meant them to, and nothing else.
import assert from "node:assert/strict";
import { journey, samples } from "./browser.js";
import { button, call, eventually, field, pane, saved, saveStory, stored } from "./helpers.js";

journey.desktop("only Publish publishes, and only Unpublish withdraws", [], async (given) => {
  const { page, context, server, allow, t } = given;
  allow(/409|ERR_CONNECTION/);
  await saveStory(server, "Quay", [{}]);
  const state = async () => stored(server, "quay").then(({ published, steps }) => [published, steps[0].text]);
  await page.goto("/stories/quay");
  await field(page, "Your words").fill("One");
  await button(page, "Publish").dblclick({ delay: 100 });
  await button(page, "Unpublish").waitFor();
  await page.keyboard.press("Control+z");
  await eventually(state, [true, ""]);
  await button(page, "Unpublish").click();
  await button(page, "Publish").waitFor();
  await page.keyboard.press("Control+Shift+z");
  await eventually(state, [false, "One"]);

  // A tab that still takes the story for published does not publish it again, with or without a conflict.
  const withdraw = async (change) => {
    const { revision, story } = await call(server, "stories/open?id=quay");
    await call(server, "stories/save", { id: "quay", revision, story: { ...story, published: false, ...change } });
  };
  await button(page, "Publish").click();
  await button(page, "Unpublish").waitFor();
  await withdraw({});
  await field(page, "Your words").fill("Two");
  await eventually(state, [false, "Two"]);
  await button(page, "Publish").click();
  await button(page, "Unpublish").waitFor();
  await withdraw({ title: "Retracted" });
  await field(page, "Your words").fill("Three");
  await button(page, "Replace it with mine").click();
  await eventually(state, [false, "Three"]);

  // With the server gone it fails, and is not done behind the editor's back later.
  await server.kill();
  await field(page, "Your words").fill("Four");
  await button(page, "Publish").click();
  await page.getByText("could not be published").waitFor();
  await page.close();
  t.after((await server.restart()).kill);
  await (await context.newPage()).goto("/");
  await eventually(state, [false, "Four"]);
});

journey("the editor names the steps that readers will not get", [], async ({ page, server, look }) => {
  await saveStory(server, "Quay", [{ title: "Morning" }, { title: "Noon" }, { title: "Night" }]);
  await page.goto("/stories/quay?step=2");
  await button(await pane(page, "Step"), "Start the story here").click();
  const note = (await pane(page, "Canvas")).getByRole("note");
  await note.getByText("Readers will not get 1 step").waitFor();
  await look("editor-cut-off");
  await button(page, "Publish").click();
  await page.getByText("without 1 step").waitFor();
  await button(page, "Export").click();
  await look("editor-export-cut-off");
  await button(page.getByRole("dialog"), "Morning").click();
  await page.getByText("Readers will not get this step").waitFor();
});

journey.desktop("a double click acts once, and an ending stays one", [samples], async ({ page, server }) => {
  await saveStory(server, "Quay", [{}, {}, {}]);
  const ways = async () =>
    (await stored(server, "quay")).steps.map(({ id, branches }) => `${id}>${branches.map(({ to }) => to)}`).join(" ");
  await page.goto("/stories/quay?step=2");
  await button(page, "+ Branch").dblclick();
  await button(page, /^Remove the branch/).dblclick();
  await eventually(ways, "1>2 2>3,4 3> 4>");
  await page.locator('[data-step="3"] button').first().click();
  await button(page, "+ Branch").click();
  await page.locator('[data-step="3"] button').first().click();
  await button(page, "+ Next step").dblclick();
  await eventually(ways, "1>2 2>3,4 3>5,6 4> 5> 6>");
  await button(page, "Remove step").dblclick();
  await saved(page);
  assert.equal(await ways(), "1>2 2>3,4 3>5 4> 5>");

  await page.goto("/play/quay?step=4");
  await page.getByRole("link", { name: /^The end/ }).waitFor();

  await page.goto("/play?topic=Ilse Maren");
  await button(page, "Keep and edit").dblclick();
  await saved(page);
  assert.equal((await call(server, "stories")).length, 2);
});

journey.desktop("a tour's ways are measured again after each edit", [], async ({ page, server }) => {
  const stop = (latitude) => ({ place: { name: `At ${latitude}`, latitude, longitude: 10 } });
  await saveStory(server, "Walk", [54, 54.01, 54.03, 54.04].map(stop), { kind: "tour" });
  const kilometres = async () =>
    (await stored(server, "walk")).steps.map(({ leg }) => leg && Math.round(leg.metres / 100) / 10);
  await page.goto("/stories/walk?step=2");
  await button(page, "Remove step").click();
  await eventually(kilometres, [undefined, 4.3, 1.4]);
  await page.keyboard.press("Control+z");
  await eventually(kilometres, [undefined, 1.4, 2.9, 1.4]);
  await page.locator('[data-step="3"] button').first().click();
  await button(page, "Start the story here").click();
  await eventually(kilometres, [undefined, undefined, undefined, 1.4]);
});
