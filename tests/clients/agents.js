// How to type a line into each real agent, and where it records what it built for the model.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const READ_PARTS = `
import json, sqlite3, sys
rows = sqlite3.connect(f"file:{sys.argv[1]}?mode=ro", uri=True).execute("SELECT data FROM part")
print(json.dumps([json.loads(data) for data, in rows]))`;

/** The lines of every log under a folder. */
function entries(folder) {
  const logs = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".jsonl"));
  const texts = logs.map((file) => readFileSync(join(folder, file), "utf8"));
  return texts.flatMap((text) => text.trim().split("\n")).map((line) => JSON.parse(line));
}

export const AGENTS = {
  "claude-code": {
    package: "@anthropic-ai/claude-code-linux-x64",
    command: (prompt) => `/mcp__team__${prompt}`,
    argv: (folder, command, typed) => [`${folder}/claude`, "-p", `${command} ${typed}`.trim()],
    prepare(scratch, project) {
      const projects = { [project]: { hasTrustDialogAccepted: true } };
      scratch.write(".claude.json", JSON.stringify({ projects }));
    },
    record(scratch) {
      const all = entries(scratch.path(".claude/projects"));
      if (!all.some(({ type }) => type === "assistant")) return;
      return all
        .filter(({ type }) => type === "user")
        .flatMap(({ message: { content } }) => content)
        .map((block) =>
          block.source ? { media: block.source.media_type } : (block.text ?? block),
        );
    },
  },
  "gemini-cli": {
    package: "@google/gemini-cli",
    env: {
      GEMINI_CLI_TRUST_WORKSPACE: "true",
      GEMINI_CLI_NO_RELAUNCH: "true",
      GEMINI_API_KEY: "none",
    },
    command: (prompt) => `/${prompt}`,
    argv: (folder, command, typed) => [
      process.execPath,
      `${folder}/bundle/gemini.js`,
      "-p",
      `${command} ${typed}`.trim(),
    ],
    record: (scratch) =>
      entries(scratch.path(".gemini/tmp"))
        .find(({ displayContent }) => displayContent)
        ?.content.map(({ text }) => text),
  },
  opencode: {
    package: "opencode-linux-x64",
    env: { OPENCODE_DISABLE_MODELS_FETCH: "true" },
    command: (prompt) => `/team:${prompt.replace(/[^\w-]/g, "_")}`,
    // `run` quotes any word with a space in it, so the line goes in pieces that have none.
    argv: (folder, command, typed) => [
      `${folder}/bin/opencode`,
      ...["run", "--pure", "--command", command.slice(1)],
      ...(typed ? typed.split(" ") : []),
    ],
    record(scratch) {
      const file = scratch.path(".local/share/opencode/opencode.db");
      if (!existsSync(file)) return;
      const parts = JSON.parse(
        execFileSync("python3", ["-c", READ_PARTS, file], { stdio: "pipe" }),
      );
      return parts.length > 0 && parts.map(({ text }) => text);
    },
  },
};
