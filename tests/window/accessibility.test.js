import axe from "axe-core";
import { expect } from "vitest";
import { test } from "../support/test.js";
import { openForTour, tour } from "../support/tour.js";

test.for([
  { theme: "light", language: "en" },
  { theme: "dark", language: "zh" },
])("every view passes axe in $theme and $language", async (look, { scratch }) => {
  const studio = await openForTour(scratch, look);
  await studio.send("POST", "/execute/sync", { script: axe.source, args: [] });
  const violations = [];
  await tour(scratch, look.language, async (view) => {
    const found = await studio.evaluate(async () => {
      const { violations } = await window.axe.run({
        runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"],
      });
      return violations.flatMap(({ id, nodes }) =>
        nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 140)}`),
      );
    });
    violations.push(...found.map((violation) => `${view}: ${violation}`));
  });
  expect(violations).toEqual([]);
});
