import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "../support/test.js";

const FIXTURES = join(import.meta.dirname, "fixtures");

// A fixture is never written again: it stands for what users have stored.
test.for([
  ["format-1.cuebook", 15],
  ["format-1-by-0.2.0.cuebook", 15],
  ["format-1-by-0.3.0.cuebook", 16],
])("%s opens whole", ([name, items], { scratch }) => {
  copyFileSync(join(FIXTURES, name), scratch.workspace);
  expect(scratch.cuebook(["export", "out"])).toContain(`${items} items`);
  expect(readFileSync(scratch.path("out/prompts/Reviews/review-policy.md"), "utf8")).toContain(
    "held",
  );

  const review = scratch.cuebook([
    "render",
    "code-review",
    "--arg",
    "code=x",
    "--arg",
    "focus=security",
  ]);
  for (const part of [
    "trust boundary",
    "Be brief",
    "# Reviewing for security",
    "<!-- assistant -->",
  ])
    expect(review).toContain(part);
  expect(scratch.cuebook(["read", "docs://conventions"])).toBe("Set by a script.\n");
  expect(JSON.parse(scratch.cuebook(["read", "images://logo", "--json"])).contents[0].blob).toMatch(
    /^iVBORw0KGgo/,
  );
  expect(scratch.cuebook(["read", "skill://safe-migration/SKILL.md"])).toContain(
    "name: safe-migration",
  );
  expect(JSON.parse(scratch.run(["check", "--json"]).stdout).checks).toBeGreaterThan(0);
});

// The stored mark is a hash of an item's JSON, which a new field must therefore leave as it was.
test("an edited prompt that 0.3.0 imported still knows its file", ({ scratch }) => {
  copyFileSync(join(FIXTURES, "format-1-by-0.3.0.cuebook"), scratch.workspace);
  const file = scratch.write("fix.md", "Read the ticket.\n\nFix $ARGUMENTS\n");
  expect(scratch.cuebook(["import", file])).toBe("1 unchanged\n");
  expect(scratch.cuebook(["render", "fix"])).toContain("Read the issue.");
});
