import { join } from "node:path";
import { test as base } from "vitest";
import { ROOT, Scratch } from "./scratch.js";

/** Vitest's `test`, with a `scratch` that is cleared away afterwards. A failure leaves a screenshot. */
export const test = base.extend({
  scratch: async ({ task }, use) => {
    const scratch = new Scratch();
    await use(scratch);
    if (task.result?.state === "fail") {
      await scratch.studio
        ?.screenshot(join(ROOT, "tests/output", `${task.name.replace(/\W+/g, "-")}.png`))
        .catch(() => {});
    }
    await scratch.dispose();
  },
});
