import assert from "node:assert/strict";
import { inquiry, journey } from "./browser.js";
import { button, call, downloaded, eventually, field, finished, MARKUP } from "./helpers.js";

const kept = async (server) => (await call(server, "findings")).items.map(({ passage, note }) => [passage.text, note]);
const hit = (page, words) =>
  page.getByRole("list", { name: "Passages" }).getByRole("listitem").filter({ hasText: words });
const [DENIAL, HINGE] = [/Nobody told me/, /cracked hinge, and/];

journey("passages are kept, ordered, annotated and handed on", [inquiry], async ({ page, server, look }) => {
  const [dialog, list] = [page.getByRole("dialog"), page.getByRole("list", { name: "Findings" }).getByRole("listitem")];
  await finished(server);
  await page.goto("/findings");
  await page.getByRole("heading", { name: "Nothing is kept yet" }).waitFor();
  await page.goto('/?q="bow door"&exact=1');
  await button(hit(page, DENIAL), "Keep").dblclick();
  await button(hit(page, DENIAL), "Add a note").press("Enter");
  await field(dialog, "Note").fill(`=1+1 ${MARKUP}`);
  await look("findings-note");
  await page.keyboard.press("Control+Enter");
  await button(hit(page, DENIAL), "Edit the note").waitFor();

  await hit(page, HINGE).getByRole("link").click();
  await page.locator(".place").waitFor();
  await button(page, "Keep").click();
  await button(page, "Add a note").waitFor();
  await button(page.getByRole("region", { name: "Text" }), "ask").focus();
  await button(page, "Keep").click();
  await button(page, "Add a note").waitFor();
  await look("findings-reading");

  await page.getByRole("link", { name: "Findings" }).click();
  await button(list.nth(2), "Move up").press("Enter");
  await list.nth(1).filter({ hasText: "out of service" }).locator(":focus").waitFor();
  await page.keyboard.press("Enter");
  await list.first().filter({ hasText: "out of service" }).waitFor();
  await page.reload();
  await button(list.filter({ hasText: HINGE }), "Remove").click();
  await button(dialog, "Remove").click();
  await list.nth(2).waitFor({ state: "detached" });
  await look("findings");

  const citation = "Divers raise the ferry Solveig, Coast Courier, 2 April 2024";
  for (const name of ["Save for Word", "Save as Markdown", "Save 2 rows as CSV"]) {
    const text = String(await downloaded(page, button(page, name)));
    assert.match(text, new RegExp(`out of service[^]*warning.eml[^]*Nobody told me[^]*${citation}`), name);
    assert.doesNotMatch(text, /docs.examples|cracked hinge/, name);
    if (name.endsWith("CSV")) assert.match(text, /^\uFEFFnote,text,[^]*^"'=1\+1 <img/m);
  }
  await button(list.last(), "Open the source").click();
  await page.locator(".place", { hasText: "Nobody told me" }).waitFor();
  await page.goBack();
  await button(page, "Open as a story").dblclick();
  await field(page, "Story title").waitFor();
  await page.getByRole("link", { name: "Stories", exact: true }).first().click();
  await button(page, "Delete Findings").waitFor();
  assert.equal(await button(page, "Delete Findings").count(), 1);
  assert.equal((await kept(server)).length, 2);
});

journey.desktop("two tabs and a restart lose no finding and no note", [inquiry], async (given) => {
  const { page, context, server, allow, t } = given;
  allow(/422|ERR_CONNECTION|ERR_EMPTY_RESPONSE|ERR_SOCKET/);
  await finished(server);
  const other = await context.newPage();
  for (const tab of [page, other]) await tab.goto('/?q="bow door"&exact=1');
  for (const tab of [page, other]) await button(hit(tab, DENIAL), "Keep").click();
  for (const [tab, note] of [
    [page, "First"],
    [other, "Second"],
  ]) {
    await button(hit(tab, DENIAL), "Add a note").click();
    await field(tab, "Note").fill(note);
  }
  await button(page, "Save").click();
  await button(page, "Edit the note").waitFor();
  await button(other, "Save").click();
  await other.getByRole("alert").getByText("changed elsewhere, to “First”").waitFor();
  await other.getByRole("button", { name: "Edit the note", includeHidden: true }).waitFor({ state: "attached" });
  await button(other, "Save").click();
  await eventually(async () => (await kept(server)).map(([, note]) => note), ["Second"]);
  await other.close();

  await server.kill();
  await button(hit(page, HINGE), "Keep").click();
  await button(page, "Waiting…").waitFor();
  const again = await server.restart();
  t.after(again.kill);
  await button(hit(page, HINGE), "Add a note").click();
  await field(page, "Note").fill("Typed in the dark");
  await again.kill();
  await button(page, "Save").click();
  await page.getByRole("dialog").getByText("does not answer").waitFor();
  t.after((await server.restart()).kill);
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.deepEqual(
    (await kept(server)).map(([, note]) => note),
    ["Second", "Typed in the dark"],
  );
});
