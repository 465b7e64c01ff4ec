import { existsSync } from "node:fs";
import { expect } from "vitest";
import { test } from "../support/test.js";
import { KEY, Studio } from "../support/window.js";

const served = (scratch) =>
  JSON.parse(scratch.cuebook(["list", "--json"])).prompts.map(({ name }) => name);
const FILES = {
  "prompts/a.md": "Summarise",
  "prompts/b.md": "请进行代码审查",
  "prompts/c.md": "Translate",
};

test("several items are filed, trashed and restored together", async ({ scratch }) => {
  scratch.author(FILES);
  const studio = await Studio.open(scratch);
  await studio.openItem("a");
  await studio.press(KEY.shift, KEY.down);
  await studio.rightClick("b");
  await studio.click("Move to folder…");
  await studio.fill("Move to folder", "team/daily\n");
  await studio.shows("team\ndaily\na\nb\nc", "[role=tree]");

  await studio.rightClick("daily");
  await studio.click("Move to trash");
  await expect.poll(() => served(scratch)).toEqual(["c"]);
  await studio.click("Trash");
  await studio.click("Restore", ".page");
  await expect.poll(() => served(scratch)).toHaveLength(2);
  await studio.press(KEY.control, "d");
  await expect.poll(() => served(scratch).join()).toMatch(/-copy/);
});

test("items are dragged into a folder and out, and a screen reader is told in its language", async ({
  scratch,
}) => {
  scratch.author({ ...FILES, "prompts/team/d.md": "Filed" });
  const studio = await Studio.open(scratch);
  const drag = async (...names) =>
    studio.drag(...(await Promise.all(names.map((name) => studio.control(name, "[role=tree]")))));
  await studio.openItem("b");
  await studio.press(KEY.shift, KEY.down);
  await (await drag("b", "team"))();
  await studio.shows("team\nb\nc\nd\na", "[role=tree]");

  await studio.click("Settings");
  await studio.click("简体中文");
  await studio.click("Apply");
  await studio.shows("提示词", "[role=tree]");
  const drop = await drag("d", "提示词");
  await studio.shows("位于提示词上方", "[aria-live]");
  await drop();
  await studio.shows("team\nb\nc\na\nd", "[role=tree]");
});

test("the palette finds text in Chinese and runs commands", async ({ scratch }) => {
  scratch.author(FILES);
  const studio = await Studio.open(scratch);
  await studio.find(".cm-content");
  await studio.press(KEY.control, "k");
  await studio.focusIsOn("Search or run a command");
  await studio.type("审查");
  await studio.click("b", "[role=dialog]");
  await studio.shows("请进行代码审查", ".cm-content");

  await studio.press(KEY.control, "k");
  await studio.focusIsOn("Search or run a command");
  await studio.type("new snip");
  await expect
    .poll(() => studio.text("[role=option][aria-selected=true]"))
    .toContain("New snippet");
  await studio.press(KEY.enter);
  await studio.focusIsOn("Title");
  await studio.shows("Used by");
});

test("a new workspace is made through the native dialog, and the last one reopens", async ({
  scratch,
}) => {
  scratch.author(FILES);
  let studio = await Studio.open(scratch);
  await studio.click("Settings");
  await studio.click("Dark");
  await studio.click("Apply");
  await studio.click("test");
  await studio.chooseFile(scratch.path("second.cuebook"), () => studio.click("New workspace…"));
  await studio.shows("Nothing is open");
  expect(existsSync(scratch.path("second.cuebook"))).toBe(true);

  await studio.kill();
  studio = await Studio.open(scratch, { args: [] });
  expect(await studio.evaluate(() => document.documentElement.dataset.theme)).toBe("dark");
  await studio.click("second");
  await studio.click("test.cuebook");
  await studio.shows("Summarise", ".cm-content");
});

test("quitting from the native menu's shortcut keeps what is typed, and the window's size", async ({
  scratch,
}) => {
  scratch.author(FILES);
  const studio = await Studio.open(scratch);
  await studio.resize(1200, 800);
  await studio.fill("Name", "renamed");
  const { pid } = studio;
  studio.xdotool("search", "--onlyvisible", "--name", "Cuebook$", "windowfocus", "--sync");
  studio.xdotool("key", "ctrl+q");
  await expect.poll(() => existsSync(`/proc/${pid}/exe`)).toBe(false);
  expect(served(scratch)).toEqual(["b", "c", "renamed"]);

  const reopened = await Studio.open(scratch);
  await expect.poll(() => reopened.evaluate(() => [innerWidth, innerHeight])).toEqual([1200, 800]);
});
