// Every sentence that the window can show, from the TypeScript and the Rust source.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./scratch.js";

const STRING = String.raw`("(?:[^"\\]|\\.)*")`;
const IN_UI = [
  String.raw`\bt\(\s*${STRING}`,
  String.raw`\bplural\((?:[^"(]|\([^)]*\))*${STRING},\s*${STRING}`,
];
const IN_RUST = [String.raw`\b(?:phrase!\(|(?:error|bail)!\(\s*\w+,)\s*${STRING}`];

function found(folder, extension, patterns) {
  const files = readdirSync(join(ROOT, folder), { recursive: true }).filter((file) =>
    extension.test(file),
  );
  return files.flatMap((file) => {
    const [source] = readFileSync(join(ROOT, folder, file), "utf8").split(
      "#[cfg(test)]\nmod tests",
    );
    const code = source.replace(/^\s*\/\/.*/gm, "");
    const literals = patterns.flatMap((pattern) =>
      [...code.matchAll(new RegExp(pattern, "gs"))].flatMap((match) => match.slice(1)),
    );
    return literals.map((literal) => JSON.parse(literal.replace(/\\\n\s*/g, "")));
  });
}

export function phrases() {
  const crates = readdirSync(join(ROOT, "crates")).filter((name) => name !== "cli");
  const rust = ["src-tauri/src", ...crates.map((name) => `crates/${name}/src`)];
  const all = [
    found("ui/src", /(?<!\.test)\.tsx?$/, IN_UI),
    ...rust.map((folder) => found(folder, /\.rs$/, IN_RUST)),
  ];
  return [...new Set(all.flat())].sort();
}
