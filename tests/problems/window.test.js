import { expect } from "vitest";
import { test } from "../support/test.js";
import { Studio } from "../support/window.js";

test("a problem is fixed, the fix undone, and the rule silenced", async ({ scratch }) => {
  scratch.author({
    "prompts/Say hi.md": "---\ndescription: Welcomes a new colleague.\n---\nHello",
  });
  const studio = await Studio.open(scratch);
  await studio.shows("The name has a space", ".problem-notices");
  await studio.click("Problems");
  await studio.click("Rename to say-hi", ".problems");
  await studio.shows("No problems");
  expect(scratch.cuebook(["render", "say-hi"])).toBe("Hello\n");
  await studio.click("Undo", ".toasts");
  await studio.click("Silence for this item");
  await studio.shows("No problems");
  expect(scratch.cuebook(["render", "Say hi"])).toBe("Hello\n");
  expect(scratch.run(["check", "--strict"]).status).toBe(0);
});

test("a check saved from the tried values fails once its snippet changes", async ({ scratch }) => {
  scratch.author({
    "prompts/hi.md": "---\narguments: [who]\n---\n{% include 'word' %} {{ who }}",
    "snippets/word.md": "Hello",
  });
  const studio = await Studio.open(scratch);
  await studio.fill("who", "Ann", ".aside");
  await studio.click("Checks");
  await studio.click("Add a check");
  await studio.fill("Contain", "Hello Ann");
  await studio.click("Save");
  await studio.shows("1 passes", ".tabs");
  scratch.author({ "snippets/word.md": "Bye" });
  await studio.shows("1 fails", ".tabs");
  await studio.shows("The result lacks “Hello Ann”");
  expect(scratch.run(["check"]).status).toBe(1);
});

test("a question ranks linked files, and is saved as a check", async ({ scratch }) => {
  scratch.importSample("api-docs-zh");
  const studio = await Studio.open(scratch);
  await studio.click("Model's view");
  await studio.fill("Question", "401");
  await studio.shows("401", ".candidate mark");
  await studio.shows("认证接口", ".candidate:first-child");
  await studio.shows("The list and the best match");
  await studio.click("Save as check");
  await studio.shows("Expected", ".candidate");
  expect(scratch.cuebook(["check"])).toContain("4 of 4 checks passed");
});
