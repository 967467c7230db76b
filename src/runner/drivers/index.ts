import type { RunnerName } from "../../report/types/common.js";
import type { Driver } from "../types.js";
import { driveGoTest } from "./go-test.js";
import { driveJest } from "./jest.js";
import { driveMocha } from "./mocha.js";
import { driveNodeTest } from "./node-test.js";
import { drivePlaywright } from "./playwright.js";
import { driveDjango, drivePytest, driveUnittest } from "./python.js";
import { driveVitest } from "./vitest.js";

export const DRIVERS: Record<RunnerName, Driver> = {
  vitest: driveVitest,
  jest: driveJest,
  mocha: driveMocha,
  "node:test": driveNodeTest,
  playwright: drivePlaywright,
  pytest: drivePytest,
  django: driveDjango,
  unittest: driveUnittest,
  "go test": driveGoTest,
};
