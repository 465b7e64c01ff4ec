import { spawnSync } from "node:child_process";

/** Runs git in the scratch home's `clone`, away from the machine's own settings. */
export function git(scratch, command, { mayFail = false, cwd = scratch.path("clone") } = {}) {
  const env = { HOME: scratch.home, PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
  const settings = ["user.name=Test", "user.email=test@example.com", "pull.rebase=false"];
  const args = [...settings.flatMap((setting) => ["-c", setting]), ...command.split(" ")];
  const { status, stdout, stderr } = spawnSync("git", args, { cwd, env, encoding: "utf8" });
  if (status !== 0 && !mayFail) throw new Error(`git ${command}: ${stderr}`);
  return stdout;
}

export function commit(scratch) {
  git(scratch, "add -A");
  git(scratch, "commit -m Edit");
}
