import assert from "node:assert/strict";
import { journey } from "./browser.js";

const NAMES = ["Lind", "Orwin", "Voss", "Brandt", "Keller", "Moreau", "Hale", "Novak"];
const PLOTS = [
  (name) => `Police arrested Tom ${name}. They charged him with theft. A jury convicted him. A judge sentenced him.`,
  (name) => `Ann ${name} entered a cafe. She ordered soup. She ate it. She paid the waiter.`,
  (name) => `Bo ${name} dug a hole. He planted a tree. He watered it. He pruned it.`,
  (name) => `Eva ${name} wrote a novel. She revised it. She published it. She signed it.`,
];

journey("the built-in scripts answer in an empty library", [], async ({ page, look }) => {
  await page.goto("/scripts");
  await page.getByRole("button", { name: "Try the example" }).click();
  const guesses = page.getByRole("region", { name: "What comes next?" }).getByRole("listitem");
  await guesses
    .filter({ hasText: /convict|sentence/ })
    .first()
    .waitFor();
  await look("scripts-general");
  await page.getByRole("searchbox").fill("convict");
  await page
    .getByRole("list", { name: "Schemas" })
    .getByRole("listitem")
    .filter({ hasText: "convict" })
    .getByRole("link")
    .first()
    .click();
  await page.getByText("The built-in schemas come without their texts.").waitFor();
  const [picture] = await Promise.all([page.waitForEvent("download"), page.getByText("Save as a picture").click()]);
  assert.match(picture.suggestedFilename(), /\.svg$/);
});

journey("scripts are learned, browsed and asked", [], async ({ page, look }) => {
  // Each has words of its own, or it would count as a reprint.
  const aside = (at) => Array.from({ length: 12 }, (_, number) => 1000 * at + number).join(", ");
  const texts = NAMES.flatMap((name) => PLOTS.map((plot) => plot(name)));
  const data = texts.map((text, at) =>
    JSON.stringify({ title: `Report ${at}`, text: `${text} The numbers: ${aside(at)}.` }),
  );
  await page.request.post("/api/documents/upload?name=reports.jsonl&collection=Reports", { data: data.join("\n") });
  await page.goto("/scripts?collection=Reports");
  const learn = page.getByRole("button", { name: "Learn from 32 documents" });
  await learn.waitFor();
  await look("scripts-empty");
  await learn.press("Enter");
  await page.getByText("Learned from 32 documents.").waitFor();

  await page.getByLabel("The start of a story").fill("Police arrested Max Adler. They charged him with fraud.");
  const guesses = page.getByRole("region", { name: "What comes next?" }).getByRole("listitem");
  assert.match(await guesses.first().textContent(), /someone will convict Max Adler/);
  await page.reload();
  await guesses.first().waitFor();
  await look("scripts");

  const schemas = page.getByRole("list", { name: "Schemas" });
  await page.getByRole("searchbox").fill("arrest");
  await schemas.getByText("prune").first().waitFor({ state: "detached" });
  await schemas.getByRole("link").first().click();
  await page.getByRole("heading", { name: "Roles" }).waitFor();
  assert.deepEqual(await page.getByRole("list", { name: "Steps" }).locator("strong").allTextContents(), [
    "arrest",
    "charge",
    "convict",
    "sentence",
  ]);
  await page.locator("mark", { hasText: "convicted" }).first().waitFor();
  await look("schema");
  const [picture] = await Promise.all([page.waitForEvent("download"), page.getByText("Save as a picture").click()]);
  assert.match(picture.suggestedFilename(), /\.svg$/);

  await page.getByRole("article").getByRole("link").first().click();
  await schemas.getByRole("button", { name: "sentence" }).click();
  await page.locator(".place", { hasText: "A judge sentenced him." }).waitFor();
  await look("reading-schemas");
});
