// Times the views of an investigation in Chromium, until all of each has loaded: on a new server, and then again.
// Run it as `node scripts/views.js LIBRARY COLLECTION NAME`, on a quiet machine.
import { resolve } from "node:path";
import { launch } from "./chromium.js";
import { serve } from "./server.js";

const [library, collection, name] = process.argv.slice(2);
const [server, browser] = await Promise.all([serve(["--library", resolve(library)]), launch()]);
try {
  const [{ key }] = await (await fetch(`${server.url}api/entities?${new URLSearchParams({ name, top: 1 })}`)).json();
  const views = {
    Overview: ["", {}],
    Documents: ["", { show: "documents" }],
    "Exact search": ["", { q: `"${name}"`, exact: 1 }],
    Answer: ["", { q: `Where was ${name} born?` }],
    People: ["entities", {}],
    Said: [`entities/${key}`, { show: "said" }],
    Claims: [`entities/${key}`, { show: "claims" }],
    "Every sentence": [`entities/${key}`, { show: "sentences" }],
    Chronology: [`entities/${key}`, {}],
    Review: ["review", {}],
  };
  const page = await browser.newPage();
  const time = async ([path, query]) => {
    await page.goto(`${server.url}${path}?${new URLSearchParams({ collection, ...query })}`, {
      waitUntil: "networkidle",
      timeout: 0,
    });
    const ends = await page.evaluate(() => performance.getEntriesByType("resource").map((it) => it.responseEnd));
    return Math.round(Math.max(...ends));
  };
  for (const [view, address] of Object.entries(views))
    console.log(`${view}: ${await time(address)} ms, then ${await time(address)} ms`);
} finally {
  await Promise.all([server.kill(), browser.close()]);
}
