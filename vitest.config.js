import { defineConfig } from "vitest/config";
import { PATIENCE } from "./tests/support/scratch.js";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.js", "ui/src/**/*.test.ts"],
    // Real windows and servers share two cores.
    maxWorkers: 2,
    // A click can land while the real window is still laying out. Vitest reports each retry.
    retry: process.env.CI ? 1 : 0,
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: PATIENCE, interval: 25 } },
  },
});
