import { once } from "node:events";
import { readdirSync, rmSync, statSync } from "node:fs";
import { expect } from "vitest";
import { Agent, WAYS } from "../support/clients.js";
import { test } from "../support/test.js";

const note = (text) => `uri: a://note\ntext: ${text}`;

function checkOut(scratch) {
  scratch.write("team/prompts/hello.md", "Hello");
  scratch.write("team/prompts/old.md", "Old");
  scratch.write("team/resources/note.yaml", note("First"));
  scratch.workspace = scratch.path("team");
}

test.for(WAYS)("a folder is followed exactly over $transport, $era", async (way, { scratch }) => {
  checkOut(scratch);
  const url = way.transport === "http" ? (await scratch.serveHttp()).url : undefined;
  const agent = await Agent.connect(scratch, { ...way, url, subscribe: ["a://note"] });

  scratch.write("team/prompts/hello.md", "---\ntitle: [\n---\nBroken");
  scratch.write("team/resources/note.yaml", note("Again"));
  expect(await agent.hears("a://note")).toEqual(["a://note"]);
  expect(await agent.render("hello")).toEqual(["user: Hello"]);

  rmSync(scratch.path("team/prompts/old.md"));
  expect(await agent.hears("prompts")).toEqual(["prompts"]);
  expect(await agent.promptNames()).toEqual(["hello"]);

  scratch.write("team/prompts/hello.md", "Mended");
  await expect.poll(() => agent.render("hello")).toEqual(["user: Mended"]);
  expect(agent.heard).toEqual([]);
});

test("a tied workspace follows its folder while it is served", async ({ scratch }) => {
  scratch.write("team/prompts/hello.md", "Hello");
  scratch.cuebook(["sync", scratch.path("team")]);
  scratch.write("team/prompts/hello.md", "Pulled before");
  const agent = await Agent.connect(
    scratch,
    WAYS.find(({ transport }) => transport === "stdio"),
  );
  await expect.poll(() => agent.render("hello")).toEqual(["user: Pulled before"]);
  scratch.write("team/prompts/new.md", "Pulled since");
  await expect.poll(() => agent.promptNames()).toEqual(["hello", "new"]);
});

test("a folder is only read, and kills leave no growing litter", async ({ scratch }) => {
  checkOut(scratch);
  scratch.env.CUEBOOK_HOME = scratch.path("state");
  const paths = () => ["", ...readdirSync(scratch.workspace, { recursive: true })];
  const stamps = () =>
    paths().map((path) => [path, statSync(scratch.path(`team/${path}`)).mtimeMs]);
  const before = stamps();
  for (let round = 0; round < 3; round++) {
    const { child } = await scratch.serveHttp();
    child.kill("SIGKILL");
    await once(child, "exit");
  }
  expect(scratch.cuebook(["list"])).toContain("hello");
  expect(scratch.cuebook(["render", "hello"])).toBe("Hello\n");
  expect(scratch.cuebook(["read", "a://note"])).toBe("First");
  expect(readdirSync(scratch.path("state/mirrors"))).toEqual(["0.lock"]);
  expect(stamps()).toEqual(before);
});

test("a folder that is no workspace is refused", ({ scratch }) => {
  scratch.write("other/readme.txt", "Text");
  scratch.workspace = scratch.path("other");
  expect(scratch.run(["list"]).stderr).toContain("is not a workspace folder");
});
