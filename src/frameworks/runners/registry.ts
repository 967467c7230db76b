import type { RunnerName } from "../../report/types/common.js";
import { django } from "./django.js";
import { goTest } from "./go-test.js";
import { jest } from "./jest.js";
import { mocha } from "./mocha.js";
import { nodeTest } from "./node-test.js";
import { playwright } from "./playwright.js";
import { pytest } from "./pytest.js";
import type { Runner } from "./types.js";
import { unittest } from "./unittest.js";
import { vitest } from "./vitest.js";

/** Where nothing else decides between two runners of a file, the earlier one gets it. */
export const RUNNERS: Record<RunnerName, Runner> = {
  vitest,
  jest,
  mocha,
  "node:test": nodeTest,
  playwright,
  pytest,
  django,
  unittest,
  "go test": goTest,
};
