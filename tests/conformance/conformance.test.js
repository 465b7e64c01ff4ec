// The official suite, against the ordinary workspace in `fixtures`.
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect } from "vitest";
import { test } from "../support/test.js";

const here = (path) => join(import.meta.dirname, path);
const NODE = here("node_modules/node/bin/node");
const SUITE = here("node_modules/@modelcontextprotocol/conformance/dist/index.js");

/** These apply, but cannot fail a run of a revision's requirements, so each is run by itself. */
const UNSCORED = [
  ["server-session-lifecycle", "2025-11-25"],
  ["http-header-validation", "2026-07-28"],
  ...["enumeration", "manifest", "directory"].flatMap((part) => [
    [`sep-2640-skills-${part}`, "2026-07-28"],
    [`sep-2640-skills-${part}`, "2025-11-25"],
  ]),
];

async function expectToPass(scratch, args) {
  scratch.cuebook(["import", here("fixtures")]);
  // The suite cannot send a token, and its header checks need a tool to call.
  const { url } = await scratch.serveHttp("--no-auth", "--tools");
  const suite = scratch.spawn(NODE, [SUITE, "server", "--url", url, ...args]);
  const [[status], ...output] = await Promise.all([
    once(suite, "exit"),
    text(suite.stdout),
    text(suite.stderr),
  ]);
  expect(status, output.join("").replaceAll(/^.*Running .*\n+/gm, "")).toBe(0);
  return output.join("");
}

test.for(["2025-11-25", "2026-07-28"])("the requirements of %s", async (revision, { scratch }) => {
  const baseline = here(`baseline-${revision}.yml`);
  await expectToPass(scratch, ["--requirements", revision, "--expected-failures", baseline]);
});

test.for(UNSCORED)("%s in %s", async ([scenario, revision], { scratch }) => {
  const output = await expectToPass(scratch, [
    "--scenario",
    scenario,
    "--spec-version",
    revision,
    "--force",
  ]);
  expect(output).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed, 0 warnings/);
});
