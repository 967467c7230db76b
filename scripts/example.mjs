// Regenerates schema/example.json from the sample shop, with the built library.
// Given the path of a Chromium, it also takes the screenshot docs/images/report.png.
import { writeFileSync } from "node:fs";
import { analyze, render } from "../dist/index.js";

const shop = { repoPath: "fixtures/shop", cache: false };

const example = await analyze({ ...shop, changedFiles: ["src/refund.ts", "src/tax.ts"], generateDrafts: true });
writeFileSync("schema/example.json", await render(example, "json"));

const [executablePath] = process.argv.slice(2);
if (executablePath) {
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.setContent(await render(await analyze(shop), "html"));
  await page.locator(".tile").first().waitFor();
  const row = await page.locator("tbody tr").nth(4).boundingBox();
  const clip = { x: 0, y: 0, width: 1280, height: row.y };
  await page.screenshot({ path: "docs/images/report.png", fullPage: true, clip });
  await browser.close();
}
