import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { binary } from "../scripts/server.js";
import { journey } from "./browser.js";
import { button, call, field, saveStory } from "./helpers.js";

const [OPENING, CLAIM] = [
  "Ada Orwin built a ferry in 1902 🚢. She sailed it to Bergen in the spring, and carried timber along the coast. ",
  "The harbour master fined her fifty crowns.",
];

journey("a story opens the version that it quotes, which is restored and then removed", [], async (given) => {
  const { page, context, server, look, allow } = given;
  allow(/404/);
  for (const text of [OPENING + CLAIM, `${OPENING}Nobody complained.`]) {
    writeFileSync(join(server.folder, "ferry.txt"), text);
    execFileSync(binary, ["add", "ferry.txt"], { cwd: server.folder, stdio: "ignore" });
  }
  const [{ key }] = (await call(server, "documents?top=1")).items;
  const [{ id }, start] = [await call(server, `document?key=${key}`), [...OPENING].length];
  const passages = [{ document: id, start, end: start + CLAIM.length, text: CLAIM }];
  await saveStory(server, "The fine", [{ passages }], { published: true });

  const credit = button(page.getByRole("list", { name: "Passages" }), "ferry.txt ↗");
  await page.goto("/stories/fine?pane=step");
  const [source] = await Promise.all([context.waitForEvent("page"), credit.click()]);
  assert.equal(await source.locator("mark").textContent(), CLAIM);
  await look("versions", source);
  await button(source, "Restore").dblclick();
  await source.getByRole("region", { name: "Outline" }).getByText("fined").waitFor();
  await source.getByRole("link", { name: "2 versions" }).click();
  await source.getByRole("link", { name: /^Version 2 .* until/ }).click();
  await source.getByText("Nobody complained.").waitFor();

  await source.goto("/?show=documents");
  await field(source, "Choose ferry.txt").check();
  await button(source, "Remove").click();
  const dialog = source.getByRole("dialog");
  await dialog
    .getByRole("listitem")
    .filter({ hasText: /The fine\s+\(published\)/ })
    .waitFor();
  await look("library-removal", source);
  await button(dialog, "Remove").click();
  await source.getByRole("heading", { name: "Start with a few texts" }).waitFor();
  await source.close();
  await credit.click();
  await page.getByText("The library no longer has").waitFor();
});
