import { test as base } from "vitest";
import { Scratch } from "./scratch.js";

/** Vitest's `test`, with a `scratch` that is cleared away afterwards. */
export const test = base.extend({
  scratch: async ({ task: _ }, use) => {
    const scratch = new Scratch();
    await use(scratch);
    await scratch.dispose();
  },
});
