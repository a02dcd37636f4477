import assert from "node:assert/strict";
import { inquiry, journey } from "./browser.js";
import { button, call, field, finished } from "./helpers.js";

journey("a mail leads to its attachment, whose details are corrected", [inquiry], async (given) => {
  const { page, server, look, allow } = given;
  allow(/400|422/);
  const [dialog, about] = [page.getByRole("dialog"), page.getByRole("region", { name: "About the document" })];
  await finished(server);
  await page.goto("/?show=documents&genre=letter");
  await page.getByRole("link", { name: "Repair needed before spring" }).click();
  await about.getByText("dahl@nordvik.example").waitFor();
  await look("mail");
  await about.getByRole("link", { name: "survey.txt" }).click();
  await about.getByRole("link", { name: "Repair needed before spring" }).waitFor();
  await button(page, "Details").click();
  await field(dialog, "Title").fill("Ekker’s survey");
  await field(dialog, "Date").fill("2024-02-30");
  await button(dialog, "Save").click();
  await dialog.getByRole("alert").getByText("not in the calendar").waitFor();
  await look("details");
  await field(dialog, "Date").fill("2024-01-16");
  await button(dialog, "Save").dblclick();
  await page.getByRole("heading", { name: "Ekker’s survey" }).waitFor();
  await page.getByText("16 Jan 2024 ·").waitFor();
  await button(page, "Details").click();
  await dialog.getByLabel("Go back to what the file says").check();
  await button(dialog, "Save").click();
  await page.getByRole("heading", { name: "survey.txt" }).waitFor();
});

/** A JPEG that the browser draws, with a caption as a camera's owner would add it. */
async function photo(page, caption) {
  await page.setContent('<body style="background: linear-gradient(navy, teal, orange); height: 100vh">');
  const jpeg = await page.screenshot({ type: "jpeg" });
  const xmp = Buffer.from(
    'http://ns.adobe.com/xap/1.0/\0<x:xmpmeta xmlns:x="adobe:ns:meta/">' +
      '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">' +
      '<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/">' +
      `<dc:description><rdf:Alt><rdf:li>${caption}</rdf:li></rdf:Alt></dc:description>` +
      "</rdf:Description></rdf:RDF></x:xmpmeta>",
  );
  const head = Buffer.from([0xff, 0xd8, 0xff, 0xe1, (xmp.length + 2) >> 8, (xmp.length + 2) & 255]);
  return Buffer.concat([head, xmp, jpeg.subarray(2)]);
}

journey("photos have a gallery, and a text's pages are shown and cited", [], async ({ page, server, look }) => {
  for (const [name, caption] of Object.entries({ a: "The ferry leaves Kelder at dusk.", b: "Sheep on a hill." }))
    await call(server, `documents/upload?name=${name}.jpg`, await photo(page, caption));
  await page.setContent(`<p>The inquiry met in the town hall on a wet morning. It heard nine witnesses.</p>
    <p style="break-before: page">The engineer showed the cracked hinge to the court. Nobody spoke for a while.</p>`);
  await call(server, "documents/upload?name=report.pdf", await page.pdf());
  await finished(server);

  const photos = page.getByRole("list", { name: "Photos" }).getByRole("link");
  await page.goto("/?show=photos");
  await photos.nth(1).waitFor();
  await look("photos");
  await page.getByRole("searchbox").fill("ferry");
  await button(page, "Clear the filter Only photos").waitFor();
  await photos.filter({ hasText: "ferry" }).click();
  await page.getByRole("img", { name: "Open at full size" }).waitFor();
  await look("photo");

  await page.goto("/?q=hinge&exact=1");
  await page.getByRole("listitem").filter({ hasText: "page 2" }).getByRole("link").click();
  await page.locator('.place[data-locator="p. 2"]').waitFor();
  assert.equal(await page.locator("[data-locator]").count(), 2);
  await button(page, "Keep").click();
  await button(page, "Add a note").waitFor();
  await look("pages");
  assert.match((await call(server, "findings")).items[0].citation, /p\. 2/);
});
