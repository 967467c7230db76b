import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { planOutputs } from "../../src/io/output-plan.js";
import { workInThread } from "../../src/plugin/in-worker.js";
import { makeShop } from "../helpers/shop.js";

function makeJob(options = {}) {
  const root = makeShop();
  return { options: { repoPath: root, ...options }, plan: planOutputs(root, root, { format: [] }), kind: "plan" };
}

it("stops an analysis that is cancelled", async () => {
  const controller = new AbortController();
  const work = workInThread(makeJob(), controller.signal);
  controller.abort();
  await expect(work).rejects.toMatchObject({ name: "AbortError" });
});

it("passes on an input error with its code", async () => {
  const work = workInThread(makeJob({ targets: ["nowhere.ts"] }), new AbortController().signal);
  await expect(work).rejects.toMatchObject({ name: "InputError", code: "unknown_target" });
});

it("lets a cancelled run clear its files out of the workspace", async () => {
  const [controller, job] = [new AbortController(), makeJob({ changedFiles: ["src/tax.ts"] })];
  const { root } = job.plan;
  const before = readdirSync(root);
  const { text } = await workInThread({ ...job, run: { commit: null, scratchParent: root } }, controller.signal, {
    confirm: async () => true,
    async execute() {
      controller.abort();
      return { exitCode: null, stdout: "", stderr: "", stopped: "interrupt" };
    },
  });
  expect(text).toContain("ABORTED_SAFETY");
  expect(readdirSync(root)).toEqual(before);
});
