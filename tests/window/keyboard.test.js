import { expect } from "vitest";
import { test } from "../support/test.js";
import { KEY, Studio } from "../support/window.js";

function open(scratch) {
  scratch.author({ "prompts/a.md": "Hello" });
  return Studio.open(scratch);
}

test("Escape leaves the model form for Settings, with what was typed there", async ({
  scratch,
}) => {
  const studio = await open(scratch);
  await studio.click("Settings");
  await studio.fill("Title", "Ours");
  await studio.click("Add a model");
  await studio.focusIsOn("Name of the model");
  await studio.press(KEY.escape);
  await studio.click("Apply");
  await studio.shows("Ours", ".top-bar");
});

test("a name that is being typed is kept when a shortcut leaves its item", async ({ scratch }) => {
  const studio = await open(scratch);
  await studio.fill("Name", "renamed");
  await studio.press(KEY.control, "4");
  await studio.shows("Problems", "main h1");
  await expect.poll(() => scratch.run(["render", "renamed"]).stdout).toBe("Hello\n");
});

test("with no item on show, Undo is left to the field", async ({ scratch }) => {
  const studio = await open(scratch);
  await studio.click("Model's view");
  await studio.focusIsOn("Question");
  const isLeftAlone = await studio.evaluate(() =>
    document.activeElement.dispatchEvent(
      new KeyboardEvent("keydown", { key: "z", ctrlKey: true, bubbles: true, cancelable: true }),
    ),
  );
  expect(isLeftAlone).toBe(true);
});
