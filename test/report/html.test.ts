import path from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { formats } from "../../src/report/formats.js";
import { makeFolder } from "../helpers/repo.js";
import { chromiumPath as executablePath, hasTool } from "../helpers/tools.js";
import { analyzeEverything, analyzeSample, withText } from "./sample.js";

describe.runIf(hasTool(executablePath, "--version"))("the HTML report", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser?.close());

  /** Opens the report from a file. Any error, or any request for something else, fails the test. */
  async function open(report, options = {}) {
    const folder = makeFolder({ "report.html": await formats.html.render(report) });
    const url = pathToFileURL(path.join(folder, "report.html")).href;
    const page = await browser.newPage({ offline: true, ...options });
    const faults = [];
    page.on("console", (message) => faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url() !== url && faults.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  }
  const namesIn = (page) => page.locator("tbody .link").allTextContents();

  test("searches, filters and sorts the gaps, also of targets that are not listed", async () => {
    const page = await open(await analyzeSample({ maxTargets: 1 }));
    expect((await namesIn(page)).sort()).toEqual(["fee", "login", "refundMARK"]);
    await page.getByRole("button", { name: "Target" }).click();
    expect(await namesIn(page)).toEqual(["refundMARK", "fee", "login"]);
    await page.getByRole("button", { name: "Target" }).click();
    await page.getByRole("searchbox").fill("BILLING .js");
    expect(await namesIn(page)).toEqual(["fee", "refundMARK"]);
    await page.getByRole("combobox", { name: "Priority" }).selectOption("P0");
    expect(await page.getByRole("status").textContent()).toContain("Nothing matches");
    await page.getByRole("button", { name: "Clear the filters" }).click();
    await page.getByRole("button", { name: "fee", exact: true }).click();
    expect(await page.getByRole("dialog").textContent()).toContain("--target src/billing/fee.js:fee");
  });

  test("drills into the map, by mouse and by keyboard", async () => {
    const page = await open(await analyzeSample());
    await page.getByRole("button", { name: "src/billing: 2 of 3 untested" }).click();
    expect((await namesIn(page)).sort()).toEqual(["fee", "refundMARK"]);
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Enter");
    expect(await namesIn(page)).toEqual(["fee"]);
    await page.keyboard.press("Backspace");
    await page.keyboard.press("Backspace");
    expect(await namesIn(page)).toHaveLength(3);
  });

  test("opens a target with its factors, chain, missed lines, cases and command", async () => {
    const page = await open(await analyzeEverything(), { permissions: ["clipboard-read", "clipboard-write"] });
    expect(await page.locator("#summary").textContent()).toMatch(/FAIL_PRODUCT.*Since the baseline/);
    const dialog = page.getByRole("dialog");
    const row = (name) => page.locator("tbody").getByRole("button", { name });
    await row("taxMARK").press("Enter");
    expect(await dialog.textContent()).toMatch(/money.*test\/MARK.test.js:6.*Lines not executed: 2/);
    await dialog.getByRole("button", { name: "Copy" }).first().click();
    await dialog.getByText("Copied").waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(
      "run --target src/billing/MARK.js:taxMARK",
    );
    await page.keyboard.press("Escape");
    await dialog.waitFor({ state: "detached" });
    expect(await page.locator(":focus").textContent()).toBe("taxMARK");
    await row("refundMARK").click();
    expect(await dialog.textContent()).toMatch(/amount = 0.*RangeError/);
  });

  test("shows markup as text", async () => {
    const markup = '</script><img src=x onerror="alert(1)"><!--<script>';
    const page = await open(withText(await analyzeEverything(), markup));
    await page
      .locator("tbody")
      .getByRole("button", { name: `refund${markup}` })
      .click();
    expect(await page.getByRole("dialog").textContent()).toContain(`src/billing/${markup}.js`);
    expect(await page.locator("img").count()).toBe(0);
  });

  test("switches language and theme, and fits a phone", async () => {
    const page = await open(await analyzeEverything({ lang: "zh" }), {
      viewport: { width: 360, height: 700 },
      colorScheme: "dark",
    });
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    expect(await page.locator("#steps h2").textContent()).toBe("下一步");
    expect(await background()).toBe("rgb(15, 19, 25)");
    await page.locator("#theme").click();
    await page.getByRole("button", { name: "English" }).click();
    expect(await background()).toBe("rgb(244, 245, 247)");
    expect(await page.locator("#steps h2").textContent()).toBe("What to do next");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    expect(await page.$$eval("th", (all) => all.filter((one) => one.scrollWidth > one.clientWidth).length)).toBe(0);
  });

  test("of 20,000 targets builds only a page of rows, and finds the last", async () => {
    const report = await analyzeSample();
    const [gap] = report.gaps;
    report.gaps = Array.from({ length: 20_000 }, (_, n) => ({ ...gap, target: `${gap.path}:f${n}` }));
    const page = await open(report);
    await page.getByRole("button", { name: "Show more" }).click();
    expect(await namesIn(page)).toHaveLength(100);
    await page.getByRole("searchbox").fill("f19999");
    await page.getByRole("button", { name: "f19999" }).click();
    expect(await page.getByRole("dialog").textContent()).toContain(gap.detail.replaceAll("`", ""));
  });
});
