import { writeFileSync } from "node:fs";
import { expect } from "vitest";
import { test } from "../support/test.js";
import { KEY, Studio } from "../support/window.js";

const prompts = (scratch) =>
  JSON.parse(scratch.cuebook(["list", "--json"])).prompts.map(({ name }) => name);

async function openImport(scratch) {
  scratch.author({ "prompts/own.md": "Mine" });
  const studio = await Studio.open(scratch);
  await studio.press(KEY.control, "k");
  await studio.type("Import");
  await studio.press(KEY.enter);
  return studio;
}

test("a library in an agent's folder is planned, imported and undone", async ({ scratch }) => {
  scratch.write(".claude/commands/fix.md", "Fix $ARGUMENTS");
  scratch.write(".claude/commands/blank.md", "");
  const studio = await openImport(scratch);
  await studio.click("Review");
  await studio.shows("“blank” has no text");
  expect(prompts(scratch)).toEqual(["own"]);
  await studio.click("Import 1 item");
  await studio.shows("What was imported");
  expect(prompts(scratch).sort()).toEqual(["fix", "own"]);
  await studio.click("Undo the import");
  await studio.shows("The import is undone.");
  expect(prompts(scratch)).toEqual(["own"]);
});

test("a server that cannot be reached can be corrected", async ({ scratch }) => {
  const studio = await openImport(scratch);
  await studio.fill("URL or command", "no-such-program");
  await studio.click("Connect");
  await studio.shows("Cannot start no-such-program");
  await studio.click("Back");
  await studio.fill(
    "URL or command",
    `'${process.execPath}' '${import.meta.dirname}/legacy-server.js'`,
  );
  await studio.click("Connect");
  await studio.click("Import 2 items");
  await studio.shows("What was imported");
  expect(prompts(scratch).sort()).toEqual(["greet", "own", "shout"]);
});

test("a plan's rows are left out, and its conflicts compared and settled", async ({ scratch }) => {
  const text = (name) => scratch.cuebook(["render", name]);
  const file = scratch.write(".claude/commands/fix.md", "---\nmodel: small\n---\nFix $ARGUMENTS");
  const studio = await openImport(scratch);
  scratch.write(".claude/commands/private.md", "Mine alone");
  await studio.click("Review");
  await studio.click("private");
  await studio.click("Import 1 item");
  await studio.click("Done");
  expect(prompts(scratch).sort()).toEqual(["fix", "own"]);

  await studio.click("fix");
  await studio.click('note, not sent: model: "small"');
  await studio.click("Remove");
  await studio.press(KEY.control, KEY.home);
  await studio.type("Quickly: ");
  await expect.poll(() => text("fix")).toContain("Quickly: Fix");
  writeFileSync(file, "Mend $ARGUMENTS");
  await studio.press(KEY.control, "k");
  await studio.type("Import");
  await studio.press(KEY.enter);
  await studio.click("Review");
  await studio.click("Compare");
  await studio.shows("Quickly", ".diff");
  await studio.click("Take the file's");
  await studio.click("Import 2 items");
  await studio.shows("What was imported");
  expect(text("fix")).toContain("Mend");
});
