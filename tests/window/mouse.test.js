import { expect } from "vitest";
import { test } from "../support/test.js";
import { KEY, Studio } from "../support/window.js";

const LONG = `---
arguments: [{ name: tone, choices: [warm, formal] }, { name: words }, { name: c }, { name: d }, { name: e }, { name: f }, { name: g }]
---
${"A line\n".repeat(60)}`;

async function open(scratch) {
  scratch.author({ "prompts/long.md": LONG });
  const studio = await Studio.open(scratch);
  await studio.find(".cm-content");
  return studio;
}

test("the wheel scrolls, and a selection brings a long message's toolbar into sight", async ({
  scratch,
}) => {
  const studio = await open(scratch);
  await studio.clickAt(await studio.find(".cm-line"));
  await studio.press(KEY.shift, KEY.home);
  await studio.find(".has-selection");
  const [text, toolbar, pane] = await studio.evaluate(() =>
    [".cm-editor", ".template-toolbar", ".editor"].map(
      (selector) => document.querySelector(selector).getBoundingClientRect().bottom,
    ),
  );
  expect(text).toBeGreaterThan(pane);
  expect(toolbar).toBeCloseTo(pane, -1);
  studio.xdotool("mousemove", "600", "300", "sleep", "0.5", "click", "--repeat", "3", "5");
  await expect
    .poll(() => studio.evaluate(() => document.querySelector(".editor").scrollTop))
    .toBeGreaterThan(0);
});

test("a click on a suggestion takes it and closes the list", async ({ scratch }) => {
  const studio = await open(scratch);
  await studio.click("Condition");
  for (const name of ["words", "tone", "tone"]) {
    await studio.clickAt(await studio.find(".popover-form .select > button"));
    await studio.click(name, "[role=listbox]");
    await expect.poll(() => studio.text("[role=listbox]")).toBe("");
    expect(await studio.evaluate(() => document.activeElement.value)).toBe(name);
  }
});

test("a drag selects, even after the editor was left with a selection", async ({ scratch }) => {
  const text = "First line of it\n\nWrite for freelance designers today";
  scratch.author({ "prompts/a.md": `---\narguments: [{ name: tone }]\n---\n${text}` });
  const studio = await Studio.open(scratch);
  await studio.clickAt(await studio.find(".cm-line"));
  await studio.press(KEY.shift, KEY.home);
  await studio.click("Argument description");
  await studio.click("Required");
  const [x, y] = await studio.evaluate(() => {
    const { x, y } = document.querySelectorAll(".cm-line")[2].getBoundingClientRect();
    return [x, y + 12 + outerHeight - innerHeight].map(Math.round);
  });
  const to = (right) => ["mousemove", String(x + right), String(y), "sleep", "0.1"];
  studio.xdotool(
    ...to(60),
    "mousedown",
    "1",
    ...[80, 100, 120, 140, 160].flatMap(to),
    "mouseup",
    "1",
  );
  await expect.poll(() => studio.evaluate(() => String(getSelection()))).toMatch(/lance design/);
  expect(scratch.cuebook(["render", "a", "--arg", "tone=x"])).toBe(`${text}\n`);
});
