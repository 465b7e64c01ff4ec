// The real agents from npm, run in a scratch home with no network. Linux only.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

const TRIPLE = `${process.arch === "arm64" ? "aarch64" : "x86_64"}-unknown-linux-musl`;
const PLATFORM = `linux-${process.arch}`;

/** By Cuebook's ids. Each `program` runs as it was unpacked, so no install script is needed. */
export const AGENTS = {
  "claude-code": {
    name: "@anthropic-ai/claude-code",
    version: "2.1.358",
    program: `@anthropic-ai/claude-code-${PLATFORM}/claude`,
  },
  codex: {
    name: "@openai/codex",
    version: "0.177.4",
    program: `@openai/codex-${PLATFORM}/vendor/${TRIPLE}/bin/codex`,
  },
  "gemini-cli": {
    name: "@google/gemini-cli",
    version: "0.72.0",
    program: "@google/gemini-cli/bundle/gemini.js",
  },
  opencode: {
    name: "opencode-ai",
    version: "1.19.5",
    program: `opencode-${PLATFORM}/bin/opencode`,
  },
};

/** Installs those that `folder` lacks. Gives each one's program, by id. */
export function install(folder) {
  const inside = (path) => resolve(folder, "node_modules", path);
  const isInstalled = ({ name, version }) => {
    const manifest = inside(join(name, "package.json"));
    return existsSync(manifest) && JSON.parse(readFileSync(manifest)).version === version;
  };
  const missing = Object.values(AGENTS).filter((agent) => !isInstalled(agent));
  if (missing.length) {
    const flags = [
      "--prefix",
      folder,
      "--save-exact",
      "--ignore-scripts",
      "--no-audit",
      "--no-fund",
    ];
    const packages = missing.map(({ name, version }) => `${name}@${version}`);
    mkdirSync(folder, { recursive: true });
    execFileSync("npm", ["install", ...flags, ...packages], { stdio: "inherit" });
  }
  return Object.fromEntries(
    Object.entries(AGENTS).map(([id, { program }]) => [id, inside(program)]),
  );
}

/**
 * Starts a program in `scratch`'s home and in an empty network namespace, for at most `seconds`.
 * It runs in the folder `project` there, which the agents trust.
 */
export function spawnOffline(scratch, program, args, { seconds = 120, env } = {}) {
  const [cwd, temporary] = [scratch.path("project"), scratch.path("tmp")];
  for (const folder of [cwd, temporary]) mkdirSync(folder, { recursive: true });
  const claude = scratch.path(".claude.json");
  const settings = existsSync(claude) ? JSON.parse(readFileSync(claude)) : {};
  const projects = { [cwd]: { hasTrustDialogAccepted: true } };
  if (!settings.projects) scratch.write(".claude.json", JSON.stringify({ ...settings, projects }));
  const limit = ["timeout", "--foreground", "--kill-after=3", `${seconds}`];
  return scratch.spawn("unshare", ["--map-root-user", "--net", ...limit, program, ...args], {
    cwd,
    env: {
      ...scratch.env,
      PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
      TMPDIR: temporary,
      GEMINI_CLI_TRUST_WORKSPACE: "true",
      GEMINI_CLI_NO_RELAUNCH: "true",
      OPENCODE_DISABLE_MODELS_FETCH: "true",
      ...env,
    },
  });
}
