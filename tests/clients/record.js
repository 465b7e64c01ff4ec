// Types each line of the fixtures into the real agents, offline, and saves what they built.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Scratch, until } from "../support/scratch.js";
import { AGENTS } from "./agents.js";

const FIXTURES = join(import.meta.dirname, "fixtures");
const PATIENCE_MS = 120_000;
const LOOK_EVERY_MS = 500;
const OFFLINE = process.getuid() === 0 ? ["--net"] : ["--net", "--map-current-user"];
const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

async function record(id, folder, prompt, typed) {
  const [agent, scratch] = [AGENTS[id], new Scratch()];
  try {
    const [cwd, TMPDIR] = [scratch.path("project"), scratch.path("tmp")];
    for (const path of [cwd, TMPDIR]) mkdirSync(path);
    agent.prepare?.(scratch, cwd);
    scratch.cuebook(["import", join(FIXTURES, "workspace")]);
    scratch.cuebook(["publish", id]);

    const command = agent.command(prompt);
    const PATH = `${dirname(process.execPath)}:/usr/bin:/bin`;
    const env = { ...scratch.env, ...agent.env, PATH, TMPDIR };
    const argv = [...OFFLINE, ...agent.argv(folder, command, typed)];
    scratch.spawn("unshare", argv, { cwd, env, stdio: "ignore" });
    const look = () => setTimeout(LOOK_EVERY_MS).then(() => agent.record(scratch));
    const blocks = await until(look, `${id} ${command}`, PATIENCE_MS);
    const withoutPaths = (block) =>
      typeof block === "string"
        ? block.replace(new RegExp(`${scratch.home}[^\\s\\]]*`, "g"), "‹path›")
        : block;
    return { prompt, command, typed, blocks: blocks.map(withoutPaths) };
  } finally {
    await scratch.dispose();
  }
}

const [installed, ...chosen] = process.argv.slice(2);
for (const id of chosen.length > 0 ? chosen : Object.keys(AGENTS)) {
  const folder = resolve(installed, "node_modules", AGENTS[id].package);
  const { version } = readJson(join(folder, "package.json"));
  const runs = [];
  for (const line of readJson(join(FIXTURES, "lines.json"))) {
    runs.push(await record(id, folder, line.prompt, line[id] ?? line.typed));
    console.log(id, JSON.stringify(runs.at(-1)));
  }
  const file = join(FIXTURES, "recordings", `${id}.json`);
  writeFileSync(file, `${JSON.stringify({ version, runs }, null, 2)}\n`);
}
