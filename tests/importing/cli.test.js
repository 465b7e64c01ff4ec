import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { CUEBOOK, Scratch, TOKEN } from "../support/scratch.js";
import { test } from "../support/test.js";

const report = (scratch, ...args) =>
  JSON.parse(scratch.run(["import", "--json", ...args]).stdout).entries;

function tour(scratch) {
  const source = new Scratch();
  scratch.defer(() => source.dispose());
  source.importSample("tour");
  return source;
}

test("a dry run shows the plan and creates no workspace", ({ scratch }) => {
  const file = scratch.write("fix.md", "Fix $ARGUMENTS");
  expect(scratch.cuebook(["import", "--dry-run", file])).toMatch(/created +fix +Claude Code/);
  expect(existsSync(scratch.workspace)).toBe(false);
  scratch.cuebook(["import", "--format", "markdown", file]);
  expect(scratch.cuebook(["render", "fix"])).toContain("Fix $ARGUMENTS");
});

test("a server that a command starts is copied, once", ({ scratch }) => {
  const source = tour(scratch);
  const command = `/usr/bin/env HOME='${source.home}' '${CUEBOOK}' -w '${source.workspace}' serve`;
  const first = report(scratch, "--server", command);
  expect(first.filter(({ outcome }) => outcome === "failed")).toEqual([]);
  expect(first.some(({ path, outcome }) => path.includes("{") && outcome === "skipped")).toBe(true);
  const { resources } = JSON.parse(source.cuebook(["list", "--json"]));
  const uris = resources.filter(({ mimeType }) => /^(image|audio)/.test(mimeType ?? ""));
  expect(uris).not.toEqual([]);
  for (const args of [["render", "describe-chart"], ...uris.map(({ uri }) => ["read", uri])])
    expect(scratch.cuebook([...args, "--json"])).toBe(source.cuebook([...args, "--json"]));
  expect(report(scratch, "--server", command).map(({ outcome }) => outcome)).not.toContain(
    "created",
  );
});

test("a server at a URL gets the token that is given, and never the user's own", async ({
  scratch,
}) => {
  const { url } = await tour(scratch).serveHttp();
  expect(scratch.run(["import", "--server", url]).stderr).toContain("It needs a valid token");
  expect(existsSync(scratch.workspace)).toBe(false);
  const entries = report(scratch, "--server", url, "--token", TOKEN);
  expect(entries).toContainEqual(expect.objectContaining({ name: "explain", outcome: "created" }));
});

test("an argument is a variable only if the server passes it through", ({ scratch }) => {
  const command = `'${process.execPath}' '${join(import.meta.dirname, "legacy-server.js")}'`;
  const { status, stderr } = scratch.run(["import", "--server", command]);
  expect(status).toBe(1);
  expect(stderr).toContain("broken: The server says: No can do");
  expect(stderr).toContain("shout: Captured as rendered with “word” set to “word”");
  expect(scratch.cuebook(["render", "shout"])).toContain("WORD");
  expect(scratch.cuebook(["render", "greet", "--arg", "user_name=Kim"])).toContain(
    '{Kim} {{ x }} "warmly"',
  );
});

test("a command that is no server says why", ({ scratch }) => {
  const failure = (command) => scratch.run(["import", "--server", command]).stderr;
  expect(failure("no-such-program")).toContain("Cannot start no-such-program");
  expect(failure(`'${process.execPath}' -e 'console.error("Set a key")'`)).toContain("Set a key");
});

test("a conflict is shown, and settled either way", ({ scratch }) => {
  const write = (verb) =>
    ["a", "b"].map((name) => scratch.write(`in/${name}.md`, `${verb} the ${name} bug`));
  write("Find");
  scratch.cuebook(["import", "in"]);
  scratch.author({ "prompts/a.md": "Mend the a bug", "prompts/b.md": "Mend the b bug" });
  const [a, b] = write("Fix");
  expect(scratch.run(["import", "in"])).toMatchObject({
    status: 1,
    stdout: "2 in conflict\n",
    stderr: expect.stringContaining("--diff"),
  });
  expect(scratch.run(["import", "--diff", a]).stdout).toContain(
    "- Mend the a bug\n+ Fix the a bug",
  );
  scratch.cuebook(["import", "--theirs", a]);
  scratch.cuebook(["import", "--mine", b]);
  expect(scratch.cuebook(["import", "in"])).toBe("2 unchanged\n");
  expect(scratch.cuebook(["render", "a"])).toContain("Fix the a bug");
  expect(scratch.cuebook(["render", "b"])).toContain("Mend the b bug");
});
