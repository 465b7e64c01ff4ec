import { readdirSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { Scratch } from "../support/scratch.js";
import { test } from "../support/test.js";
import { KEY, Studio } from "../support/window.js";
import { commit, git } from "./git.js";

const FILE = "clone/prompts/greet.md";
const file = (scratch) => readFileSync(scratch.path(FILE), "utf8");

async function retype(scratch, text) {
  await scratch.studio.clickAt(await scratch.studio.find(".cm-content"));
  await scratch.studio.press(KEY.control, "a");
  await scratch.studio.type(text);
  await expect.poll(() => file(scratch)).toContain(text);
  commit(scratch);
}

async function startSyncing({ studio }, before) {
  await studio.command("Sync with a folder…");
  await studio.fill("Folder", "~/clone");
  await before?.();
  await studio.click("Start syncing");
  await studio.shows("In step", ".status-bar");
}

test("two studios on two clones exchange edits and settle a conflict", async ({ scratch: one }) => {
  const two = new Scratch();
  one.defer(() => two.dispose());
  git(one, "init --bare -b main origin", { cwd: one.home });
  for (const each of [one, two]) git(each, `clone ${one.path("origin")} clone`, { cwd: each.home });

  one.author({ "prompts/greet.md": "Hello" });
  const first = await Studio.open(one);
  await startSyncing(one);
  commit(one);
  git(one, "push origin HEAD:main");

  git(two, "pull origin main");
  two.author({ "prompts/private.md": "Mine alone" });
  const second = await Studio.open(two);
  await startSyncing(two, () => second.shows("opens as a workspace of its own"));
  await second.shows("Hello", ".cm-content");
  expect(git(two, "status --porcelain")).toBe("");
  expect(two.cuebook(["list"])).not.toContain("greet");
  const files = readdirSync(two.home, { recursive: true });
  two.workspace = two.path(files.find((path) => path.endsWith("/clone.cuebook")));
  await retype(two, "Good morning");
  git(two, "push origin HEAD:main");
  git(one, "pull origin main");
  await first.shows("Good morning", ".cm-content");

  await retype(one, "Good evening");
  await retype(two, "Good night");
  git(one, "push origin HEAD:main");
  git(two, "pull origin main", { mayFail: true });
  await second.click("1 conflict");
  await second.shows("Good evening", ".diff");
  expect(two.cuebook(["render", "greet"])).toBe("Good night\n");
  await second.click("Keep mine");
  await second.shows("Waiting for git", ".status-bar");
  await expect.poll(() => second.text(".sync-conflict")).toBe("");
  await second.press(KEY.escape);
  await expect.poll(() => second.text("[role=dialog]")).toBe("");
  await second.click("Waiting for git");
  commit(two);
  await second.shows("are in step");
  git(two, "push origin HEAD:main");
  git(one, "pull origin main");
  await first.shows("Good night", ".cm-content");
  for (const each of [one, two]) expect(git(each, "status --porcelain")).toBe("");
});

test("a workspace can be added to a folder that has items", async ({ scratch }) => {
  scratch.author({ "prompts/greet.md": "Hello" });
  scratch.write("clone/prompts/theirs.md", "Theirs");
  const studio = await Studio.open(scratch);
  await startSyncing(scratch, () => studio.click("Add this workspace's items to the folder"));
  expect(file(scratch)).toContain("Hello");
  await studio.shows("theirs", "[role=tree]");
});
