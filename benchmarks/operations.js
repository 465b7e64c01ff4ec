// Whole commands, at a usual size and at ten times that.
import { setTimeout as sleep } from "node:timers/promises";
import { Scratch } from "../tests/support/scratch.js";
import { folderFiles, generate, prose } from "./content.js";
import { figure, printTable } from "./report.js";

async function timings(items, scratch) {
  for (const [path, text] of Object.entries(folderFiles(generate(items))))
    scratch.write(`source/${path}`, text);
  for (let n = 0; n < items; n++)
    scratch.write(`commands/.claude/commands/c${n}.md`, `${prose(1000, n)} $ARGUMENTS`);
  for (let n = 0; n < 2 * items; n++)
    scratch.write(`linking/docs/${n % 100}/${n}.md`, `# Page ${n}\n\n${prose(2000, n)}`);
  scratch.write("linking/resources/docs.yaml", "uri: docs://{+path}\nlink: ../docs");

  const timed = (...args) => {
    const started = performance.now();
    scratch.cuebook(args);
    return (performance.now() - started) / 1000;
  };
  const times = {
    "`import` of a workspace folder": timed("import", "source"),
    "`import` again, unchanged": timed("import", "source"),
    "`export`": timed("export", "exported"),
    "`check`": timed("check"),
    "`list`": timed("list"),
    "`render`": timed("render", "prompt-1", "--arg", "code=x"),
    "`share`": timed("share", "page.html"),
    "`sync`, the first time": timed("sync", "synced"),
  };
  // Files count as unchanged only once they are two seconds old.
  await sleep(2100);
  times["`sync`, with nothing to do"] = timed("sync");
  times["`render` when tied, with nothing to sync"] = timed(
    "render",
    "prompt-1",
    "--arg",
    "code=x",
  );
  scratch.workspace = scratch.path("commands.cuebook");
  times["`import` of Claude Code commands"] = timed("import", "commands/.claude/commands");
  scratch.workspace = scratch.path("linking.cuebook");
  scratch.cuebook(["import", "linking"]);
  times["`list` of a linked folder, two files for each item"] = timed("list");
  times["`read` of one of its files"] = timed("read", "docs://1/1.md");
  return times;
}

const columns = [];
for (const items of [1000, 10_000]) {
  const scratch = new Scratch();
  try {
    columns.push(await timings(items, scratch));
  } finally {
    await scratch.dispose();
  }
}
printTable(
  ["Seconds", "1,000 items", "10,000 items"],
  Object.keys(columns[0]).map((name) => [name, ...columns.map((times) => figure(times[name]))]),
);
