import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { journey } from "./browser.js";
import { button, call, drawing, field, MARKUP } from "./helpers.js";

const TOKEN = "a-token-for-the-tests";
const NOTES = join(import.meta.dirname, "harbour-notes.txt");
const STOPS = [
  ["Old Quay", 54.323, 10.14],
  ["Salt Market", 54.3255, 10.135],
  ["North Tower", 54.329, 10.141],
].map((stop, at) => [...stop, readFileSync(NOTES, "utf8").trim().split("\n\n")[at]]);
const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
const link = (page, name) => page.getByRole("link", { name, exact: true });

journey("a visitor plays a published tour, and nothing else", ["--token", TOKEN], async (given) => {
  const { page, context, server, look, allow } = given;
  allow(/404/);
  const asEditor = (path, body) => call(server, path, body, TOKEN);
  const [shown, hidden] = [
    (await asEditor("pictures/add", await drawing(page, "steelblue"))).picture,
    (await asEditor("pictures/add", await drawing(page, "firebrick"))).picture,
  ];
  const steps = STOPS.map(([name, latitude, longitude, text], at) => ({
    id: `stop ${at}`,
    title: name,
    date: /\d{4}/.exec(text)[0],
    place: { name, latitude, longitude },
    passages: [{ document: "/private/notes.txt", start: 0, end: text.length, text }],
    branches: at < 2 ? [{ to: `stop ${at + 1}` }] : [],
  }));
  steps[0].picture = { ...shown, caption: "Low water", credit: "Town archive", alt: "The quay" };
  steps[0].branches.push({ to: "side", kind: "deeper" });
  steps[2].links = [{ story: "keepers" }, { story: "secret" }];
  steps.push({ id: "side", title: MARKUP, text: MARKUP, branches: [{ to: "stop 1" }] });
  for (const story of [
    { title: "Harbour walk", kind: "tour", published: true, steps },
    { title: "Keepers", published: true, steps: [{ id: "1", text: "They kept the light." }] },
    { title: "Secret", steps: [{ id: "1", picture: hidden }] },
  ]) {
    await asEditor("stories/save", { story: { version: 1, ...story } });
  }

  await page.goto("/stories/secret");
  await link(page, "Harbour walk").waitFor();
  assert.equal(await page.getByText(/Secret|Ask for a story/).count(), 0);
  await look("play-visitor");
  await link(page, "Harbour walk").click();
  await page.getByRole("img", { name: "The quay" }).evaluate((image) => image.decode());
  await page.locator('svg[aria-busy="false"] text', { hasText: "Salt Market" }).waitFor();
  await look("player");
  await link(page, "Go deeper").click();
  await heading(page, MARKUP);
  await page.keyboard.press("ArrowRight");
  await page.reload();
  await heading(page, "Salt Market");

  // The map by keyboard, from the street to the continent.
  const [map, scale] = [page.getByRole("application"), page.locator(".scale")];
  assert.match(await scale.textContent(), /00 m$/);
  for (let level = 0; level < 10; level++) await map.press("-");
  await page.locator('svg[aria-busy="false"] text', { hasText: "Poland" }).waitFor();
  assert.match(await scale.textContent(), /00 km$/);
  await look("player-far");
  await button(page, "Show all places").click();
  const [tile, tiles] = [await drawing(page, "tan"), []];
  await page.route("https://tile.openstreetmap.org/**", (route) => {
    tiles.push(new URL(route.request().url()).pathname);
    return route.fulfill({ contentType: "image/png", body: tile });
  });
  await Promise.all([page.waitForResponse(/openstreetmap/), button(page, "Streets").click()]);
  await link(page, "OpenStreetMap").waitFor();
  const [level, column, row] = tiles[0].match(/\d+/g).map(Number);
  assert.ok(Math.abs(column / 2 ** level - 0.5282) < 0.001 && Math.abs(row / 2 ** level - 0.3195) < 0.001, tiles[0]);
  await button(page, "Streets").click();

  // Consent from the browser is not enough: the page follows only when asked to.
  await context.grantPermissions(["geolocation"]);
  await context.setGeolocation({ latitude: 54.327, longitude: 10.138 });
  assert.equal(await page.getByRole("img", { name: "You are here" }).count(), 0);
  await button(page, "Follow my position").click();
  await page.getByText("Salt Market is 260 m away").waitFor();
  await look("player-following");
  await context.setGeolocation({ latitude: 54.3255, longitude: 10.135 });
  await page.getByText(/North Tower is \d+ m away/).waitFor();
  await context.setGeolocation({ latitude: 54.3291, longitude: 10.1411 });
  await heading(page, "North Tower");
  assert.equal(await page.getByText("Secret").count(), 0);
  await link(page, "Story Keepers").click();
  await page.getByText("They kept the light.").waitFor();
  await look("player-plain");

  await page.goto("/play/secret");
  await page.getByText("no published story").waitFor();
  const ask = (path, method) => fetch(`${server.url}api/${path}`, { method });
  assert.equal((await ask(`pictures/file?id=${hidden.id}`)).status, 404);
  assert.doesNotMatch(await (await ask("stories/play?id=harbour-walk")).text(), /private|secret/);
  for (const path of ["stories/find", "stories/generate", "stories/export", "stories/save"]) {
    assert.equal((await ask(path, "POST")).status, 401, path);
  }
  for (const path of ["stories/open?id=secret", "pictures?text=", "points"]) {
    assert.equal((await ask(path)).status, 401, path);
  }
});

journey("a tour is asked for, changed on the way and kept", [NOTES], async ({ page, look, allow }) => {
  allow(/422/);
  await page.goto("/stories?show=points");
  const table = ["name,latitude,longitude", ...STOPS.map((stop) => stop.slice(0, 3)), "Nowhere,95,0"].join("\n");
  const file = { name: "harbour.csv", mimeType: "text/csv", buffer: Buffer.from(table) };
  await field(page, "Import CSV or GeoJSON").setInputFiles(file);
  await page.getByText("not on Earth").waitFor();
  await button(page, "Add a point").click();
  await page.getByRole("dialog").getByRole("application").click();
  await field(page, "Name of the place").fill("Net Loft");
  await button(page, "Keep this point").click();
  await button(page, "Remove Net Loft").waitFor();
  await look("points");
  await button(page, "Remove Net Loft").click();
  await button(page, "Remove").click();
  await button(page, "Remove Net Loft").waitFor({ state: "detached" });

  await page.goto("/play");
  await field(page, "Topic").fill("Nobody Known");
  await page.getByLabel("Kind").selectOption("biography");
  await button(page, "Tell me").click();
  await page.getByText("knows no person").waitFor();
  await field(page, "Topic").fill("");
  await page.getByLabel("Kind").selectOption("tour");
  await field(page, "Minutes").fill("30");
  await page.getByText("Place, travel, tone").click();
  await field(page, "Find a place").fill("old qu");
  await button(page, "Old Quay").click();
  await look("play-ask");
  await button(page, "Tell me").click();
  await page.getByText("rowed the first ferry").waitFor();
  await button(page, "Change the rest").click();
  await page.getByText("Place, travel, tone").click();
  await page.getByRole("combobox", { name: "Travel" }).selectOption("cycle");
  await button(page, "Plan again").click();
  await page.waitForURL(/plan=/);
  await page.reload();
  await page.getByRole("link", { name: /^Next/ }).click();
  await page.getByText("by bicycle").waitFor();
  await look("player-generated");
  const summary = await page.getByText(/^A tour · \d stops/).textContent();
  await button(page, "Keep and edit").click();
  await page.getByRole("region", { name: "Canvas" }).getByText(summary).waitFor();
});
