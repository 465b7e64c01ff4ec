import { copyFileSync, renameSync, rmSync, statSync, truncateSync } from "node:fs";
import { expect } from "vitest";
import { expectFailure } from "../cli/failure.js";
import { Agent } from "../support/clients.js";
import { CUEBOOK } from "../support/scratch.js";
import { test } from "../support/test.js";
import { collect, integrity, NOTES, notes, privateSystem } from "./support.js";

async function served(scratch) {
  const { url, child } = await scratch.serveHttp();
  const subscribe = [NOTES, "docs://other"];
  const agent = await Agent.connect(scratch, { transport: "http", era: "modern", url, subscribe });
  return { agent, said: collect(child.stderr) };
}

test.for([
  ["a rename", renameSync],
  ["a copy in place", copyFileSync],
])("a workspace replaced by %s is served, with exact notices", async ([, replace], { scratch }) => {
  scratch.author({ ...notes("First"), "resources/other.yaml": "uri: docs://other\ntext: Same" });
  copyFileSync(scratch.workspace, scratch.path("copy"));
  scratch.author({ "prompts/later.md": "Later" });
  scratch.cuebook(["set", NOTES], "Later");
  const { agent } = await served(scratch);
  expect(await agent.promptNames()).toEqual(["later"]);

  replace(scratch.path("copy"), scratch.workspace);
  expect(await agent.hears(NOTES)).toEqual([NOTES, "prompts"]);
  expect([await agent.read(NOTES), await agent.promptNames()]).toEqual(["First", []]);
  scratch.cuebook(["set", NOTES], "Again");
  expect(await agent.hears(NOTES)).toEqual([NOTES]);
  expect([await agent.read(NOTES), integrity(scratch.workspace)]).toEqual(["Again", "ok"]);
});

test.for([renameSync, copyFileSync])(
  "a much larger file can take its place, and a smaller one again",
  async (replace, { scratch }) => {
    const large = "word ".repeat(100_000);
    scratch.author(notes("First"));
    copyFileSync(scratch.workspace, scratch.path("small"));
    scratch.cuebook(["set", NOTES], large);
    renameSync(scratch.workspace, scratch.path("large"));
    copyFileSync(scratch.path("small"), scratch.workspace);
    const agents = [(await served(scratch)).agent, (await served(scratch)).agent];

    for (const [file, text] of [
      ["large", large],
      ["small", "First"],
    ]) {
      scratch.cuebook(["set", NOTES], "Saved while served");
      for (const agent of agents)
        await expect.poll(() => agent.read(NOTES)).toBe("Saved while served");
      replace(scratch.path(file), scratch.workspace);
      for (const agent of agents)
        await expect.poll(async () => (await agent.read(NOTES)) === text).toBe(true);
      scratch.cuebook(["set", NOTES], "Saved afterwards");
      expect([statSync(`${scratch.workspace}-wal`).size, integrity(scratch.workspace)]).toEqual([
        0,
        "ok",
      ]);
    }
  },
);

test("a server outlives its workspace being deleted, damaged and put back", async ({ scratch }) => {
  scratch.author(notes("First"));
  copyFileSync(scratch.workspace, scratch.path("copy"));
  const { agent, said } = await served(scratch);

  rmSync(scratch.workspace);
  await expect.poll(said).toContain("moved or deleted");
  expect(await agent.read(NOTES)).toBe("First");

  copyFileSync(scratch.path("copy"), scratch.workspace);
  truncateSync(scratch.workspace, 10_000);
  await expect(agent.read(NOTES)).rejects.toThrow("The file is damaged");
  expectFailure(scratch.run(["list"]), "The file is damaged");

  copyFileSync(scratch.path("copy"), scratch.workspace);
  scratch.cuebook(["set", NOTES], "Back");
  await agent.hears(NOTES);
  expect(await agent.read(NOTES)).toBe("Back");
});

test("a full disk refuses a save, and loses nothing", async ({ scratch, skip }) => {
  scratch.author(notes("First"));
  const system = await privateSystem(scratch, skip);
  // First the disk fills up halfway through a commit, then it is full from the start.
  expectFailure(system.run(["set", NOTES], "text ".repeat(600_000)), "The disk is full");
  system.fill();
  expectFailure(system.run(["set", NOTES], "Second"), "The disk is full");
  expect(system.run(["read", NOTES]).stdout).toBe("First");
  system.sh("rm filler");
  system.run(["set", NOTES], "Second");
  expect(system.run(["read", NOTES]).stdout).toBe("Second");
});

test("a read-only workspace is listed and served, and refuses a save", async ({
  scratch,
  skip,
}) => {
  scratch.author(notes("First"));
  const system = await privateSystem(scratch, skip);
  system.sh('mount -o remount,bind,ro "$PWD"');
  expect(system.run(["list"]).stdout).toContain(NOTES);
  const clientInfo = { name: "raw", version: "1" };
  const requests = [
    ["initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo }],
    ["resources/read", { uri: NOTES }],
  ].map(([method, params], id) => JSON.stringify({ jsonrpc: "2.0", id, method, params }));
  expect(system.run(["serve"], requests.join("\n")).stdout).toContain('"text":"First"');
  expectFailure(system.run(["set", NOTES], "Second"), "read-only");
});

test("without file watches, a server says so and still notices", async ({ scratch, skip }) => {
  scratch.author({ "resources/live.yaml": `uri: ${NOTES}\nlink: ../a.txt`, "a.txt": "First" });
  const { enter, sh } = await privateSystem(scratch, skip);
  // Each user namespace has this limit for itself.
  sh("echo 0 > /proc/sys/user/max_inotify_watches");
  const serve = [CUEBOOK, "-w", scratch.workspace, "serve", "--http", "127.0.0.1:0"];
  const said = collect(scratch.spawn(enter[0], [...enter.slice(1), ...serve]).stderr);
  await expect.poll(said).toContain("no file watches left");

  const [url] = said().match(/http:\S+\/mcp/);
  const way = { transport: "http", era: "modern", url, subscribe: [NOTES] };
  const agent = await Agent.connect(scratch, way);
  scratch.write("source/a.txt", "Second");
  await agent.hears(NOTES);
  expect(await agent.read(NOTES)).toBe("Second");
});
