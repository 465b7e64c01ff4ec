// Ways to bring faults about, all within a test's own scratch folder and child processes.

import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { CUEBOOK } from "../support/scratch.js";
import { column } from "../support/sqlite.js";

export const MB = 2 ** 20;
export const NOTES = "docs://notes";

/** scripts/test-faults asks for the full counts. */
export const count = (quick, full) => (process.env.CUEBOOK_FAULTS === "full" ? full : quick);
export const notes = (text) => ({
  "resources/notes.yaml": `uri: ${NOTES}\ntitle: Notes\ntext: ${text}`,
});

/** Starts `cuebook`. `exited` gives its status, which is `null` if it was killed. */
export function start(scratch, args, input = "") {
  const child = scratch.spawn(CUEBOOK, ["-w", scratch.workspace, ...args], {
    stdio: ["pipe", "ignore", "inherit"],
  });
  child.stdin.on("error", () => {}).end(input);
  return { child, exited: once(child, "exit").then(([status]) => status) };
}

export function integrity(path) {
  return column(path, "PRAGMA integrity_check")[0];
}

export function residentBytes({ pid }) {
  return 1024 * readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s+(\d+)/)[1];
}

/** Gives a function that returns all that the stream has carried so far. */
export function collect(stream) {
  let text = "";
  stream.on("data", (chunk) => {
    text += chunk;
  });
  return () => text;
}

/**
 * A private user and mount namespace with a small disk at `folder`. Gives `sh`, which runs a script
 * there, and `enter`, a command prefix. Skips the test where the system allows no such namespace.
 */
export async function privateSystem(scratch, skip) {
  const flags = ["--user", "--map-root-user", "--mount"];
  const trial = spawnSync("unshare", [...flags, "true"], { encoding: "utf8" });
  if (trial.status !== 0) skip(`No private namespace: ${trial.error ?? trial.stderr}`);

  const [folder, env] = [scratch.path("disk"), { ...scratch.env, PATH: process.env.PATH }];
  mkdirSync(folder);
  const script = 'mount -t tmpfs -o size=2m tmpfs "$0"; echo $?; exec cat';
  const holder = scratch.spawn("unshare", [...flags, "sh", "-c", script, folder], { env });
  if (String(await once(holder.stdout, "data")) !== "0\n") skip("No private tmpfs");

  const enter = ["/usr/bin/nsenter", "-t", `${holder.pid}`, "-U", "-m", "--preserve-credentials"];
  const inside = (command, input) =>
    spawnSync(enter[0], [...enter.slice(1), ...command], { env, input, encoding: "utf8" });
  const sh = (script) => {
    const { status, stderr } = inside(["sh", "-ec", `cd "$0"; ${script}`, folder]);
    if (status !== 0) throw new Error(`${script}: ${stderr}`);
  };
  sh("cp ../test.cuebook .");
  const workspace = `${folder}/test.cuebook`;
  const run = (args, input) => inside([CUEBOOK, "-w", workspace, ...args], input);
  return { enter, sh, run, workspace, fill: () => sh("! cat /dev/zero > filler") };
}
