import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { test } from "../support/test.js";
import { Studio } from "../support/window.js";

const REVIEW = `---
title: Review
arguments:
  - { name: code, required: true }
  - { name: focus }
---
Review {{ code }} for {{ focus }}.
<!-- assistant -->
I will.`;

async function open(scratch) {
  scratch.author({ "workspace.yaml": "name: team", "prompts/review.md": REVIEW });
  const studio = await Studio.open(scratch);
  await studio.openItem("Review");
  return studio;
}

test("the Client tab follows the try-it values, a typed line and the agent", async ({
  scratch,
}) => {
  const studio = await open(scratch);
  await studio.click("Client", ".aside");
  await studio.shows("/team:review (MCP)", ".client-screen");
  await studio.fill("code", "a b", ".aside");
  await studio.shows("Review a b for .", ".client-blocks");

  await studio.fill("What is typed after the command", "x y z");
  await studio.shows("Review x for y.", ".client-blocks");
  await studio.shows("left over: z", ".client-split");

  await studio.click("Gemini CLI · roles merged");
  await studio.shows(
    String.raw`"[user]\nReview a b for .\n\n[assistant]\nI will."`,
    ".client-blocks",
  );
});

test("a cell of the grid opens its preview, and the page is saved", async ({ scratch }) => {
  const studio = await open(scratch);
  await studio.click("Compare", ".aside");
  const page = scratch.path("team.html");
  await studio.chooseFile(page, () => studio.click("Share", ".aside"));
  await studio.shows("Saved a page with 1 item.");
  expect(readFileSync(page, "utf8")).toContain("Zed · not in its menu");

  await studio.click("All items");
  await studio.click("not in its menu", ".client-grid");
  await studio.shows("Zed hides a prompt with two or more arguments", ".aside");
});

test("one agent's review counts its verdicts, and gives their reasons", async ({ scratch }) => {
  scratch.write("repo/.claude/commands/fix.md", "Fix $ARGUMENTS");
  scratch.write("repo/.claude/commands/plain.md", "Tidy !`ls`");
  scratch.cuebook(["import", scratch.path("repo")]);
  const studio = await open(scratch);
  await studio.click("Compare", ".aside");
  await studio.click("All items");
  await studio.click("Gemini CLI", ".client-grid");
  await studio.shows('type --arguments="some words"', ".client-grid");
  await studio.shows("No agent runs or reads !`ls`", ".client-grid");
  await studio.shows("loses words · 1", ".client-chips");
  await studio.click("roles merged · 1");
  await expect.poll(() => studio.text(".client-grid")).not.toContain("loses words");
  await studio.click("roles merged", ".client-grid");
  await studio.shows("[assistant]", ".client-blocks");
});
