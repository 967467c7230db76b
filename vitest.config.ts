import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/helpers/global-setup.ts",
    // Many tests start Git or a real test runner.
    testTimeout: 120_000,
    hookTimeout: 300_000,
    maxWorkers: "100%",
    coverage: { include: ["src/**/*.ts"], reporter: ["lcovonly"], reportOnFailure: true },
  },
});
