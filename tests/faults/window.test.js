import { chmodSync, copyFileSync, renameSync, rmSync, truncateSync } from "node:fs";
import { expect } from "vitest";
import { STUDIO, until } from "../support/scratch.js";
import { test } from "../support/test.js";
import { Studio } from "../support/window.js";
import { NOTES, notes, privateSystem } from "./support.js";

const backedUp = (studio) =>
  until(() =>
    studio.evaluate(async () => {
      const list = await __TAURI_INTERNALS__.invoke("call", { name: "list_backups", args: {} });
      return list.backups.length;
    }),
  );

async function restoreLatest(studio) {
  await studio.click("Restore a backup…");
  await studio.click("Restore");
  await studio.click("Restore this backup");
  await studio.shows("The backup is restored");
}

test("typed text outlives a full disk", async ({ scratch, skip }) => {
  scratch.author(notes("First"));
  const system = await privateSystem(scratch, skip);
  const binary = scratch.write(
    "studio",
    `#!/bin/sh\nexec ${system.enter.join(" ")} '${STUDIO}' "$@"`,
  );
  chmodSync(binary, 0o700);
  const studio = await Studio.open(scratch, { binary, args: [system.workspace] });
  system.fill();
  await studio.fill("Content", "Typed", ".editor");
  await studio.shows("The disk is full", ".status-bar");
  system.sh("rm filler");
  await studio.saved();
  expect(system.run(["read", NOTES]).stdout).toBe("Typed");
});

test("typed text outlives a workspace that is deleted or replaced", async ({ scratch }) => {
  scratch.author({ "prompts/other.md": "Other" });
  copyFileSync(scratch.workspace, scratch.path("without-notes"));
  scratch.author(notes("First"));
  const studio = await Studio.open(scratch);
  await studio.openItem("Notes");
  await backedUp(studio);
  copyFileSync(scratch.workspace, scratch.path("earlier"));
  scratch.cuebook(["set", NOTES], "Second");
  await studio.shows("Second", ".editor");
  renameSync(scratch.path("earlier"), scratch.workspace);
  await studio.shows("First", ".editor");

  scratch.cuebook(["set", NOTES], "Third");
  await studio.shows("Third", ".editor");
  rmSync(scratch.workspace);
  await studio.fill("Content", "Typed", ".editor");
  await studio.shows("moved or deleted", ".status-bar");
  await restoreLatest(studio);
  await studio.saved();
  await studio.shows("Both versions are in its history");
  expect(scratch.cuebook(["read", NOTES])).toBe("Typed");

  rmSync(scratch.workspace);
  await studio.fill("Content", "Rescued", ".editor");
  await studio.shows("moved or deleted", ".status-bar");
  renameSync(scratch.path("without-notes"), scratch.workspace);
  await studio.shows("It is back, as a hidden item");
  await studio.saved();
  await studio.shows("Rescued", ".editor");
});

test("a workspace that cannot be opened is restored from its backup", async ({ scratch }) => {
  scratch.author(notes("First"));
  const first = await Studio.open(scratch);
  await backedUp(first);
  await first.kill();
  truncateSync(scratch.workspace, 10_000);

  const studio = await Studio.open(scratch);
  await studio.shows("The file is damaged", ".empty");
  await restoreLatest(studio);
  await studio.shows("First", ".editor");
  expect(scratch.cuebook(["read", NOTES])).toBe("First");
});
