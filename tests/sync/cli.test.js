import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { expect } from "vitest";
import { Agent, WAYS } from "../support/clients.js";
import { CUEBOOK, until } from "../support/scratch.js";
import { column } from "../support/sqlite.js";
import { test } from "../support/test.js";
import { commit, git } from "./git.js";

const start = (scratch, ...args) =>
  scratch.spawn(CUEBOOK, ["-w", scratch.workspace, "sync", ...args]);
const status = (scratch) => JSON.parse(scratch.run(["sync", "--json"]).stdout);
/** From the file itself, since a command would sync first. */
function names(scratch) {
  const query = "SELECT name FROM catalog WHERE kind = 'prompt' ORDER BY name";
  return column(scratch.workspace, query);
}

test("a conflict is shown, settled, and the folder untied", ({ scratch }) => {
  const file = scratch.write("clone/resources/note.yaml", "uri: a://note\ntext: Old");
  scratch.cuebook(["sync", "clone"]);
  scratch.cuebook(["set", "a://note"], "Mine");
  scratch.write("clone/resources/note.yaml", "uri: a://note\ntext: Theirs");
  expect(scratch.run(["sync"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("note.yaml"),
  });
  const diff = scratch.cuebook(["sync", "--diff", "resources/note.yaml"]);
  expect(diff).toContain("- text: Mine\n+ text: Theirs");
  expect(scratch.cuebook(["sync", "--mine", "resources/note.yaml"])).toContain("In step");
  expect(readFileSync(file, "utf8")).toContain("text: Mine");
  scratch.cuebook(["sync", "--untie"]);
  expect(scratch.run(["sync"]).stderr).toContain("not tied");
});

test("a follower goes to a branch and back, and outlasts the folder", async ({ scratch }) => {
  scratch.author({ "prompts/both.md": "Main", "prompts/main.md": "Main only" });
  scratch.cuebook(["sync", "clone"]);
  git(scratch, "init -b main");
  commit(scratch);
  git(scratch, "switch -c side");
  git(scratch, "rm prompts/main.md");
  scratch.write("clone/prompts/side.md", "Side only");
  commit(scratch);
  start(scratch, "--follow");
  for (const branch of ["side", "main", "side", "main"]) {
    git(scratch, `switch ${branch}`);
    await expect.poll(() => names(scratch)).toEqual(["both", branch]);
    expect(git(scratch, "status --porcelain")).toBe("");
  }
  renameSync(scratch.path("clone"), scratch.path("away"));
  expect(status(scratch).phase).toBe("missing");
  scratch.write("away/prompts/new.md", "New");
  renameSync(scratch.path("away"), scratch.path("clone"));
  await expect.poll(() => names(scratch)).toEqual(["both", "main", "new"]);
});

test("a kill in the middle, then two passes at once, lose and repeat nothing", async ({
  scratch,
}) => {
  const all = Array.from({ length: 600 }, (_, index) => [`prompts/p${index}.md`, `Text ${index}`]);
  scratch.author(Object.fromEntries(all.slice(0, 500)));
  for (const [path, text] of all.slice(500)) scratch.write(`clone/${path}`, text);
  const killed = start(scratch, "clone");
  const exited = once(killed, "exit");
  await until(() => existsSync(scratch.path("clone/workspace.yaml")));
  killed.kill("SIGKILL");
  await exited;
  const codes = await Promise.all(
    [start(scratch), start(scratch)].map((child) => once(child, "exit")),
  );
  expect(codes.map(([code]) => code)).toEqual([0, 0]);
  expect(readdirSync(scratch.path("clone/prompts"))).toHaveLength(all.length);
  expect(names(scratch)).toHaveLength(all.length);
});

test("commands and a new server see a pull at once, and an import is written out", async ({
  scratch,
}) => {
  scratch.write("clone/prompts/hello.md", "First");
  scratch.cuebook(["sync", "clone"]);
  scratch.write("clone/prompts/hello.md", "Second");
  expect(scratch.cuebook(["render", "hello"])).toBe("Second\n");
  scratch.cuebook(["import", scratch.write("new.md", "New")]);
  expect(existsSync(scratch.path("clone/prompts/new.md"))).toBe(true);

  // Enough of them that a sync beside the server would come too late.
  for (let n = 0; n < 100; n++) scratch.write(`clone/prompts/p${n}.md`, "Pulled");
  const { client } = await Agent.connect(scratch, WAYS[0]);
  expect((await client.listPrompts()).prompts).toHaveLength(102);
});
