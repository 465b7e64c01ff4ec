import { readFileSync, renameSync } from "node:fs";
import { expect } from "vitest";
import { Agent, WAYS } from "../support/clients.js";
import { test } from "../support/test.js";
import { KEY, Studio } from "../support/window.js";

const row = (name) => `.agents li[aria-label="${name}"]`;
const ZED = '// my theme\n{\n  "theme": "One Dark",\n}\n';

test("one click publishes to every agent found, and activity follows", async ({ scratch }) => {
  scratch.author({
    "prompts/review.md":
      "---\ntitle: Review\narguments: [{name: code, required: true}]\n---\n{{ code }}",
    "prompts/pair.md": "---\narguments: [a, b]\n---\n{{ a }} {{ b }}",
  });
  const zed = scratch.write(".config/zed/settings.json", ZED);
  const codex = scratch.write(".codex/config.toml", 'model = "o3"\n');
  const gemini = scratch.write(".gemini/settings.json", '{\n  "a": 1\n  "b" 2\n}');
  const studio = await Studio.open(scratch);
  await studio.click("Publish");
  await studio.click("Zed");
  await studio.shows('"context_servers"', ".config-diff .added");
  await studio.shows("leaves out of its menu: 1 of 2");
  await studio.shows("Line 2", row("Gemini CLI"));

  await studio.click("Publish to all found");
  await studio.shows("Published · restart it to connect", row("Codex"));
  await studio.shows("Published", row("Zed"));
  expect(readFileSync(codex, "utf8")).toContain('"--for", "codex"');
  expect(readFileSync(gemini, "utf8")).not.toContain("cuebook");

  const agent = await Agent.connect(scratch, { ...WAYS[0], flags: ["--for", "zed"] });
  await agent.render("review", { code: "s3cret" });
  await expect(agent.render("review")).rejects.toThrow();
  await studio.shows("Connected · fetched just now", row("Zed"));
  await studio.shows("The argument “code” is required", ".activity");
  await studio.shows("Review\trevision 1", ".activity");
  await studio.click("Library");
  await studio.shows("Last fetched by Zed", ".status-bar");
  await agent.client.close();
  await studio.shows("No agent connected");

  await studio.click("Agents");
  await studio.click("Unpublish", row("Zed"));
  await expect.poll(() => readFileSync(zed, "utf8")).toBe(ZED);
});

test("an entry whose workspace has moved is mended in one click", async ({ scratch }) => {
  scratch.author({ "workspace.yaml": "name: team", "prompts/a.md": "Hello" });
  const zed = scratch.write(".config/zed/settings.json", ZED);
  scratch.cuebook(["publish", "zed"]);
  renameSync(scratch.workspace, scratch.path("moved.cuebook"));
  const studio = await Studio.open(scratch, { args: [scratch.path("moved.cuebook")] });
  await studio.click("Agents");
  await studio.click("Mend");
  await studio.shows("Published", row("Zed"));
  expect(readFileSync(zed, "utf8")).toContain("moved.cuebook");
});

test("the token is copied and rotated, and the endpoint switched off", async ({ scratch }) => {
  scratch.author({ "prompts/a.md": "Hello" });
  delete scratch.env.CUEBOOK_TOKEN;
  const studio = await Studio.open(scratch);
  const statusWith = async (token) =>
    (await fetch(await studio.url(), { headers: { Authorization: `Bearer ${token}` } })).status;
  const old = scratch.cuebook(["token"]).trim();
  expect(await statusWith(old)).not.toBe(401);

  await studio.click("Agents");
  await studio.click("Copy the token");
  await studio.shows("Copied");
  await studio.press(KEY.control, "k");
  await studio.focusIsOn("Search or run a command");
  await studio.press(KEY.control, "v");
  await expect.poll(() => studio.evaluate(() => document.activeElement.value)).toBe(old);
  await studio.press(KEY.escape);
  await studio.press(KEY.escape);
  await studio.click("Make a new token");
  await studio.click("Make a new token", "[role=dialog]");
  await expect.poll(() => statusWith(old)).toBe(401);
  expect(await statusWith(scratch.cuebook(["token"]).trim())).not.toBe(401);

  const url = await studio.url();
  await studio.click("Serve HTTP while this window is open");
  await studio.shows("HTTP is off", ".status-bar");
  await expect(fetch(url)).rejects.toThrow();
});

test("a port that is no number stops only HTTP", async ({ scratch }) => {
  scratch.author({ "prompts/a.md": "Hello" });
  const studio = await Studio.open(scratch, { port: "none" });
  await studio.shows("HTTP is off: CUEBOOK_PORT is not a port", ".status-bar");
  await studio.shows("Hello", ".cm-content");
});
