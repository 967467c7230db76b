// Times the HTML report of a project with 20,000 targets, all listed. Usage: node bench/page.mjs CHROMIUM
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { analyze, render } from "../dist/index.js";
import { projectOf, writeProject } from "./generate.mjs";

const ROUNDS = 5;

/** Runs in the page. Each time lasts until the frame that shows the result. */
async function timeActions() {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const click = (selector) => () => document.querySelector(selector).click();
  const search = (text) => () =>
    Object.assign(document.querySelector("input"), { value: text }).dispatchEvent(new Event("input"));
  const actions = {
    search: search("step 21"),
    "clear the search": search(""),
    "sort by path": click("th.target button"),
    "drill down": click(".tile"),
    "open a target": click("tbody .link"),
  };
  await painted();
  const times = {
    "first paint": performance.getEntriesByName("first-contentful-paint")[0]?.startTime ?? performance.now(),
    loaded: performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd,
  };
  for (const [name, act] of Object.entries(actions)) {
    const start = performance.now();
    act();
    await painted();
    times[name] = performance.now() - start;
  }
  return times;
}

const folder = mkdtempSync(path.join(tmpdir(), "test-insight-page-"));
const browser = await chromium.launch({ executablePath: process.argv[2] });
try {
  writeProject(folder, projectOf(8340));
  const report = await analyze({ repoPath: folder, cache: false, maxTargets: 0 });
  const html = await render(report, "html");
  const file = path.join(folder, "report.html");
  writeFileSync(file, html);
  console.log(`${report.targets.length} targets, ${report.gaps.length} gaps, ${(html.length / 1e6).toFixed(1)} MB`);

  const rounds = [];
  while (rounds.length < ROUNDS) {
    const page = await browser.newPage();
    await page.goto(pathToFileURL(file).href);
    rounds.push(await page.evaluate(timeActions));
    await page.close();
  }
  for (const name of Object.keys(rounds[0])) {
    const times = rounds.map((round) => round[name]).sort((a, b) => a - b);
    console.log(`${name}: ${Math.round(times[ROUNDS >> 1])} ms`);
  }
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
