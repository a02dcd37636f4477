// Runs a journey in real Chromium, and fails it on any console error, outside request or serious axe finding.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import axe from "axe-core";
import { launch } from "../scripts/chromium.js";
import { root, serve } from "../scripts/server.js";

export const samples = join(root, "samples");
export const inquiry = join(root, "docs/examples/inquiry");

const SCREENS = {
  desktop: { viewport: { width: 1360, height: 860 }, colorScheme: "light" },
  phone: { viewport: { width: 390, height: 780 }, colorScheme: "dark", hasTouch: true, isMobile: true },
};

const browser = await launch();
after(() => browser.close());

/**
 * Runs `steps` on a new library with `args` for `taleweft serve`: on a desktop in light, and on a phone in dark.
 * `look(name)` checks the view as it stands, and saves a picture of it if SCREENSHOTS is set.
 * A journey that provokes failures names their console errors with `allow(pattern)`.
 */
export function journey(name, args, steps, screens = SCREENS) {
  for (const [screen, options] of Object.entries(screens)) {
    test(`${name} (${screen})`, async (t) => {
      const server = await serve(args);
      t.after(server.kill);
      const context = await browser.newContext({ ...options, baseURL: server.url, reducedMotion: "reduce" });
      t.after(() => context.close());
      context.setDefaultTimeout(Number(process.env.WAIT_SECONDS ?? 30) * 1000);
      const [faults, allowed] = [[], []];
      context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      context.on("weberror", (error) => faults.push(String(error.error())));
      context.on("dialog", (dialog) => dialog.type() === "alert" && faults.push(`alert: ${dialog.message()}`));
      await context.route(
        (url) => url.protocol.startsWith("http") && !url.href.startsWith(server.url),
        (route) => (faults.push(`outside request: ${route.request().url()}`), route.abort()),
      );
      const page = await context.newPage();
      const look = (view, on = page) => check(on, `${view}-${screen}`);
      await steps({
        page,
        context,
        server,
        look,
        isPhone: screen === "phone",
        allow: (pattern) => allowed.push(pattern),
        t,
      }).catch(async (error) => {
        await picture(context.pages().at(-1), `failed-${name.replaceAll(/\W+/g, "-").slice(0, 24)}-${screen}`);
        throw error;
      });
      assert.deepEqual(
        faults.filter((fault) => !allowed.some((pattern) => pattern.test(fault))),
        [],
      );
    });
  }
}

/** The same on one screen, for a journey that the size of the screen does not change. */
journey.desktop = (name, args, steps) => journey(name, args, steps, { desktop: SCREENS.desktop });
journey.phone = (name, args, steps) => journey(name, args, steps, { phone: SCREENS.phone });

async function picture(page, name) {
  if (process.env.SCREENSHOTS) await page?.screenshot({ path: join(root, "web/screenshots", `${name}.png`) });
}

async function check(page, name) {
  await picture(page, name);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0].html}`),
    [],
  );
  const overflow = await page.evaluate(
    () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
  );
  assert.ok(overflow <= 0, `${name} is ${overflow}px too wide`);
}
