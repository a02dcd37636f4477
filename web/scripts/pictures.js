// Remakes the pictures in docs/: the README's, and those of the editors' tutorial.
import { join } from "node:path";
import { followTutorial } from "../tests/tutorial.js";
import { launch } from "./chromium.js";
import { root, serve } from "./server.js";

const [samples, empty, browser] = await Promise.all([serve([join(root, "samples")]), serve(), launch()]);
try {
  const open = (server, width, height) =>
    browser.newPage({ baseURL: server.url, viewport: { width, height }, reducedMotion: "reduce" });
  const save = async (page, name) => {
    await page.locator('[aria-busy="true"]').first().waitFor({ state: "detached" });
    await page.screenshot({ path: join(root, "docs", `${name}.png`) });
  };

  const reading = await open(samples, 1200, 620);
  await reading.goto("/");
  await reading.getByRole("link", { name: "harbour-theft.txt" }).click();
  await reading.getByRole("button", { name: "sailed", exact: true }).hover();
  await reading.locator(".line.seen.current").waitFor();
  await save(reading, "reading");

  const page = await open(empty, 1280, 600);
  await followTutorial(page, (name) => save(page, name));
} finally {
  await Promise.all([samples.kill(), empty.kill(), browser.close()]);
}
