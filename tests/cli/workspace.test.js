import { existsSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { test } from "../support/test.js";
import { expectFailure } from "./failure.js";

const COMMANDS = [
  ["list"],
  ["render", "p"],
  ["read", "t://a"],
  ["set", "t://a"],
  ["serve"],
  ["export", "out"],
  ["publish", "zed"],
];

test("a missing workspace is named, and not created", ({ scratch }) => {
  for (const args of COMMANDS) expectFailure(scratch.run(args, ""), scratch.workspace);
  expectFailure(scratch.run(["import", "nope"]), "Cannot read nope");
  expect(existsSync(scratch.workspace)).toBe(false);
});

test("a file that is no workspace is named, and left alone", ({ scratch }) => {
  scratch.write("test.cuebook", "A shopping list");
  scratch.write("source/prompts/p.md", "Text");
  for (const args of [...COMMANDS, ["import", "source"], ["allow", "source"]]) {
    expectFailure(scratch.run(args, ""), "not a Cuebook workspace");
  }
  expect(readFileSync(scratch.workspace, "utf8")).toBe("A shopping list");
});

test("an export imports as the same workspace", ({ scratch }) => {
  expect(scratch.importSample("team")).toMatch(/^\d+ created/);
  expect(scratch.importSample("team")).toMatch(/^\d+ unchanged\n$/);
  expect(scratch.cuebook(["export", "out"])).toMatch(/^Exported \d+ items to out/);
  const listed = scratch.cuebook(["list", "--json"]);
  scratch.workspace = scratch.path("copy.cuebook");
  scratch.cuebook(["import", "out"]);
  expect(scratch.cuebook(["list", "--json"])).toBe(listed);
});

test("import names a bad file and takes the rest; export spares another's file", ({ scratch }) => {
  scratch.write("source/prompts/good.md", "Good");
  scratch.write("source/resources/bad.yaml", "uri: [");
  expect(scratch.run(["import", "source"])).toMatchObject({
    status: 1,
    stdout: "1 created, 1 failed\n",
    stderr: expect.stringContaining("bad.yaml"),
  });
  const other = scratch.write("out/prompts/good.md", "Somebody else's");
  expectFailure(scratch.run(["export", "out"]), "good.md");
  expect(readFileSync(other, "utf8")).toBe("Somebody else's");
});

test("a link out of the folder is served once it is allowed", ({ scratch }) => {
  const outside = scratch.write("outside.md", "Outside");
  scratch.write("source/resources/r.yaml", "uri: t://r\nlink: ../../outside.md");
  scratch.run(["import", "source"]);
  expectFailure(scratch.run(["read", "t://r"]), "allow");
  expect(scratch.cuebook(["allow", "outside.md"])).toContain(outside);
  expect(scratch.cuebook(["read", "t://r"])).toBe("Outside");
});

test("the token stays until it is rotated", ({ scratch }) => {
  delete scratch.env.CUEBOOK_TOKEN;
  const token = scratch.cuebook(["token"]);
  expect(token).toMatch(/^[0-9a-f]{64}\n$/);
  expect(scratch.cuebook(["token"])).toBe(token);
  expect(scratch.cuebook(["token", "--rotate"])).not.toBe(token);
});

test("misuse says what is right", ({ scratch }) => {
  expectFailure(scratch.run(["serve", "--http", "nowhere"]), "127.0.0.1:7431", 2);
  expectFailure(scratch.run(["serve", "--no-auth"]), "--http", 2);
  expectFailure(scratch.run(["serve", "--for", "gemini"]), "gemini-cli", 2);
  expectFailure(scratch.run(["publish", "claude"]), "claude-code", 2);
});
