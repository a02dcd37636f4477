// Whatever is typed outlives the server, the tab and a reload, and belongs to its own tab.
import assert from "node:assert/strict";
import { journey, samples } from "./browser.js";
import { button, call, drawing, eventually, field, saved, saveStory, stored } from "./helpers.js";

const GONE = /ERR_CONNECTION|ERR_EMPTY_RESPONSE|ERR_SOCKET|ERR_FAILED/;
const away = (page) => page.getByRole("banner").getByText("does not answer");

async function tab(context, address, label) {
  const page = await context.newPage();
  await page.goto(address);
  await field(page, label).waitFor();
  return page;
}

journey("a date, a place and words that are typed with the server gone are saved", [], async (given) => {
  const { page, server, look, allow, t } = given;
  allow(GONE);
  await saveStory(server, "Quay", [{}]);
  await page.goto("/stories/quay?pane=step");
  await saved(page);
  await server.kill();
  await field(page, "Date").fill("13 August 1961");
  await field(page, "Your words").fill("The wall went up.");
  await field(page, "Find a place").fill("Bergen, Norway");
  await page.keyboard.press("Enter");
  await away(page).waitFor();
  await page.getByText("Not saved", { exact: true }).waitFor();
  await look("editor-away");
  t.after((await server.restart()).kill);
  const step = async () =>
    (await stored(server, "quay")).steps.map(({ date, text, place }) => [date, text, place?.name]);
  await eventually(step, [["1961-08-13", "The wall went up.", "Bergen"]]);
  await away(page).waitFor({ state: "detached" });
});

journey.desktop("half a date and an impossible one are never saved", [], async ({ page, server, look, allow }) => {
  allow(/400/);
  await saveStory(server, "Quay", [{ date: "1924-05-03" }, {}], { published: true });
  const sent = new Set();
  page.on("request", (it) => it.url().endsWith("/save") && sent.add(it.postDataJSON().story.steps[0].date));
  await page.goto("/stories/quay");
  const date = field(page, "Date");
  for (const wrong of ["1939–19", "1961-02-30"]) {
    await date.clear();
    await date.pressSequentially(wrong, { delay: 20 });
    await date.press("Tab");
    await page.getByText(new RegExp(`${wrong}.*The step keeps 3 May 1924`)).waitFor();
    await saved(page);
  }
  await look("editor-date");
  assert.ok(await button(page, "Undo").isDisabled());

  await date.fill("196");
  await page.getByText("Date not saved yet").waitFor();
  await page.reload();
  await page.getByText("Date not saved yet").waitFor();
  await date.press("End");
  await page.keyboard.type("1\n");
  await saved(page);
  assert.deepEqual([...sent], ["1924-05-03", "1961"]);

  // A click on another step leaves the field, and the refusal is still told.
  await date.fill("soon");
  await page.locator('[data-step="2"] button').first().click();
  await page.getByRole("alert").getByText("soon").waitFor();
  await page.keyboard.press("Control+z");
  await eventually(async () => (await stored(server, "quay")).steps[0].date, "1924-05-03");
});

journey.desktop("a caption outlives the server and the tab, and overwrites no other", [], async (given) => {
  const { page, context, server, look, allow, t } = given;
  allow(GONE);
  allow(/409/);
  const { picture } = await call(server, "pictures/add", await drawing(page, "steelblue"));
  const address = `/stories?show=pictures&picture=${picture.id}`;
  const words = async () =>
    (await call(server, "pictures?text=")).map(({ picture }) => picture.caption + picture.credit);
  const first = await tab(context, address, "Caption");
  await server.kill();
  await field(first, "Caption").fill("Low water");
  await first.getByText("safe in this browser").waitFor();
  await button(first, "Done").click();
  await button(first, "Low water").waitFor();
  await first.getByRole("complementary").getByText("is not saved yet").waitFor();
  await first.close();
  t.after((await server.restart()).kill);
  await page.goto("/");
  await eventually(words, ["Low water"]);

  const [one, other] = [await tab(context, address, "Caption"), await tab(context, address, "Caption")];
  await field(one, "Credit").fill(", Town archive");
  await eventually(words, ["Low water, Town archive"]);
  await field(other, "Caption").fill("High water");
  await other.getByText("changed somewhere else").waitFor();
  await look("picture-conflict", other);
  assert.deepEqual(await words(), ["Low water, Town archive"]);
  await button(other, "Replace them with mine").click();
  await eventually(words, ["High water"]);
});

for (const isSecure of [true, false]) {
  journey.desktop(
    `a tab leaves an open tab's backup alone, ${isSecure ? "by locks" : "by roll call"}`,
    [],
    async (given) => {
      const { page, context, server, allow } = given;
      allow(/409|404/);
      if (!isSecure)
        await context.addInitScript(() => Object.defineProperty(window, "isSecureContext", { value: false }));
      const { revision } = await saveStory(server, "Quay", [{}]);
      const first = await tab(context, "/stories/quay", "Your words");
      const story = await stored(server, "quay");
      await call(server, "stories/save", { id: "quay", revision, story: { ...story, title: "Theirs" } });
      await field(first, "Your words").fill("Mine");
      await first.getByRole("alertdialog").waitFor();

      const second = await tab(context, "/stories/quay", "Your words");
      assert.equal(await second.getByRole("alertdialog").count(), 0);
      await field(second, "Your words").fill("The second tab's");
      await saved(second);
      await first.reload();
      await first.getByRole("alertdialog").waitFor();
      assert.equal(await field(first, "Your words").inputValue(), "Mine");

      // Once it is closed, the next tab takes it over, even if the story is gone.
      await first.close();
      await call(server, "stories/delete", { id: "quay", revision: (await call(server, "stories"))[0].revision });
      await page.goto("/");
      await page.getByRole("complementary").getByRole("link", { name: "Quay" }).click();
      await button(page, "Save it again").click();
      await saved(page);
      assert.equal((await stored(server, "quay")).steps[0].text, "Mine");
    },
  );
}

journey.phone("a form keeps what was typed, and is sent when the server is back", [samples], async (given) => {
  const { page, server, look, allow, t } = given;
  allow(GONE);
  const [dialog, text] = [page.getByRole("dialog"), "Ada Orwin built a ferry in 1902."];
  await page.goto("/?add=text");
  await field(dialog, "Text").fill(text);
  await page.keyboard.press("Escape");
  await button(page, "Add documents").click();
  await button(dialog, "Paste text").click();
  await dialog.getByLabel("Title").fill("The ferry");
  await page.reload();
  await dialog.getByText("what you typed last time").waitFor();
  assert.equal(await field(dialog, "Text").inputValue(), text);
  await server.kill();
  await button(dialog, "Add").click();
  await dialog.getByText("as soon as it does").waitFor();
  await look("form-away");
  const again = await server.restart();
  t.after(again.kill);
  await page.getByRole("link", { name: "The ferry" }).waitFor();

  // A text that the server takes and then cannot read is not lost either.
  const foreign = "وصلت السفينة إلى الميناء بعد رحلة طويلة عبر البحر، ونزل الركاب إلى المدينة. ".repeat(8);
  await page.goto("/?add=text");
  await field(dialog, "Text").fill(foreign);
  assert.equal(await dialog.getByLabel("Title").inputValue(), "");
  await button(dialog, "Add").click();
  await page.getByText("Not read: 1").waitFor();
  await button(page, "Dismiss").click();
  await button(page, "Add documents").click();
  await button(dialog, "Paste text").click();
  assert.equal(await field(dialog, "Text").inputValue(), foreign);
  await button(dialog, "Cancel").click();
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), []);

  // A correction that fails for want of the server does not take the document and its dialog away.
  await page.goto("/documents/1?tab=actors");
  await button(page, /^Martin Voss person/).click();
  await button(page, "Rename").click();
  await dialog.getByLabel("Name").fill("Martin Foss");
  await again.kill();
  await page.keyboard.press("Enter");
  await dialog.getByText("as soon as it does").waitFor();
  t.after((await server.restart()).kill);
  await page.getByRole("heading", { name: "Martin Foss" }).waitFor();
});
