import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { until } from "../support/scratch.js";
import { test } from "../support/test.js";
import { KEY, Studio } from "../support/window.js";

/** Enough that each piece of work outlasts a click on Cancel. */
const ITEMS = 8000;
const SLOW = { timeout: 300_000 };

const count = (scratch) => JSON.parse(scratch.cuebook(["list", "--json"])).prompts.length;

function manyPrompts(scratch) {
  scratch.write("many/workspace.yaml", "name: many");
  for (let n = 0; n < ITEMS; n++) scratch.write(`many/prompts/p${n}.md`, `Prompt ${n}`);
  return scratch.path("many");
}

async function command(studio, name) {
  await studio.press(KEY.control, "k");
  await studio.type(name);
  await studio.press(KEY.enter);
}

async function cancel(studio, title) {
  await studio.shows(title, ".progress");
  await studio.click("Cancel", ".progress");
  await until(async () => !(await studio.text(".progress")), "the work to stop");
}

test("a cancelled plan, import or first sync stores nothing", SLOW, async ({ scratch }) => {
  scratch.author({ "prompts/own.md": "Mine" });
  const many = manyPrompts(scratch);
  const studio = await Studio.open(scratch);
  await studio.shows("Mine", ".cm-content");
  await studio.dropFiles([many], ".status-bar");
  await cancel(studio, "Planning the import…");
  await studio.shows("Drop prompt files");

  await studio.dropFiles([many], ".status-bar");
  await studio.click("Import 8,000 items");
  await studio.shows("of 8,000", ".progress");
  await cancel(studio, "Importing…");
  await studio.shows("Nothing was imported");
  await studio.click("Cancel");

  await command(studio, "Sync with");
  await studio.fill("Folder", many);
  await studio.click("Start syncing");
  await cancel(studio, "Syncing…");
  await studio.shows("The folder is not synced");
  expect(scratch.run(["sync"]).stderr).toContain("not tied");
  expect(count(scratch)).toBe(1);
});

test("a cancelled page or export writes nothing", SLOW, async ({ scratch }) => {
  scratch.cuebook(["import", manyPrompts(scratch)]);
  scratch.write("out/mine.txt", "");
  const studio = await Studio.open(scratch);
  await studio.chooseFile(scratch.path("out/page.html"), () => command(studio, "Share as"));
  await cancel(studio, "Saving the page…");
  await studio.shows("Nothing was written");

  await studio.chooseFile(scratch.path("out"), () => command(studio, "Export to"));
  await cancel(studio, "Exporting…");
  expect(readdirSync(scratch.path("out"))).toEqual(["mine.txt"]);
});

test("Escape ends the wait for a silent server, and stops it", async ({ scratch }) => {
  scratch.author({ "prompts/own.md": "Mine" });
  const script = scratch.write(
    "silent.cjs",
    'require("fs").writeFileSync(__dirname + "/pid", String(process.pid)); setInterval(() => {}, 1000)',
  );
  const studio = await Studio.open(scratch);
  await command(studio, "Import");
  await studio.fill("URL or command", `'${process.execPath}' '${script}'`);
  await studio.click("Connect");
  await studio.shows("Asking the server", ".progress");
  const pid = await until(() => readFileSync(scratch.path("pid"), "utf8"));
  await studio.press(KEY.escape);
  await studio.shows("Drop prompt files");
  await until(() => !existsSync(`/proc/${pid}/exe`), "the server to stop");
});
