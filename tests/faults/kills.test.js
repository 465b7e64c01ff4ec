import { mkdirSync, readFileSync, watch } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { test } from "../support/test.js";
import { count, integrity, NOTES, notes, start } from "./support.js";

const CURSOR = ".cursor/mcp.json";
const padded = (round) => `${round} ${"text ".repeat(20_000)}`;

/**
 * `begin` readies a round and gives the command's arguments and input. `writesIn` is the folder
 * whose first change shows that it has begun to write. `state` reads what is stored, and must give
 * either what it gave before or `expected`; only the latter if the command reported success.
 */
const VICTIMS = [
  {
    name: "a save",
    writesIn: ".",
    begin: (_, round) => [["set", NOTES], padded(round)],
    state: (scratch) => scratch.cuebook(["read", NOTES]),
    expected: padded,
  },
  {
    name: "an import",
    writesIn: ".",
    begin(scratch, round) {
      for (let n = 0; n < 30; n++)
        scratch.write(`source/prompts/p${n}.md`, `---\ndescription: Round ${round}\n---\nText`);
      return [["import", scratch.path("source")]];
    },
    state: (scratch) => scratch.cuebook(["list", "--json"]).match(/Round \d+/g),
    expected: (round) => Array(30).fill(`Round ${round}`),
  },
  {
    name: "a sync",
    writesIn: "shared/resources",
    begin(scratch, round) {
      scratch.cuebook(["sync", scratch.path("shared")]);
      scratch.cuebook(["set", NOTES], padded(round));
      return [["sync"]];
    },
    state: (scratch) => {
      const file = readFileSync(scratch.path("shared/resources/notes.yaml"), "utf8");
      return [Number(file.match(/(\d+) text/)?.[1]), file.match(/text /g)?.length];
    },
    expected: (round) => [round, 20_000],
  },
  {
    name: "publishing",
    writesIn: ".cursor",
    begin(scratch) {
      scratch.write(CURSOR, '{ "mcpServers": { "other": { "command": "other" } } }');
      return [["publish", "cursor"]];
    },
    state: (scratch) =>
      Object.keys(JSON.parse(readFileSync(scratch.path(CURSOR))).mcpServers).sort(),
    expected: () => ["other", "test"],
  },
];

test.for(VICTIMS)("SIGKILL during $name loses nothing", async (victim, { scratch, annotate }) => {
  scratch.author(notes("First"));
  mkdirSync(scratch.path(victim.writesIn), { recursive: true });
  const wanted = count(4, Math.ceil(200 / VICTIMS.length));
  let [round, kills, undone] = [0, 0, 0];
  for (; kills < wanted && round < 10 * wanted; round++) {
    const command = victim.begin(scratch, round);
    const before = victim.state(scratch);
    const watcher = watch(scratch.path(victim.writesIn));
    const { child, exited } = start(scratch, ...command);
    // Every fifth is left to finish. The others die at their first write, or up to 50 ms later.
    const delay = ((round * 7) % 20) ** 2 / 8;
    watcher.once("change", async () => {
      if (delay) await sleep(delay);
      if (round % 5 !== 2) child.kill("SIGKILL");
    });
    const status = await exited;
    watcher.close();

    const [after, expected] = [victim.state(scratch), victim.expected(round)];
    expect([0, null]).toContain(status);
    expect(status === 0 ? [expected] : [before, expected]).toContainEqual(after);
    expect(integrity(scratch.workspace)).toBe("ok");
    if (status === null) kills++;
    if (String(after) !== String(expected)) undone++;
  }
  expect(kills).toBe(wanted);
  await annotate(
    `${kills} kills in ${round} runs, ${undone} of them before the write was complete`,
  );
});
