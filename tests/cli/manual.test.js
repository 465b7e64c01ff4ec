import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { CUEBOOK, ROOT } from "../support/scratch.js";
import { test } from "../support/test.js";

const read = (page) => readFileSync(join(ROOT, page), "utf8");

function shell(scratch, script) {
  const env = { ...scratch.env, PATH: `${dirname(CUEBOOK)}:/usr/bin:/bin` };
  return spawnSync("sh", ["-ec", script], { env, cwd: scratch.home, encoding: "utf8" });
}

test("the page about the command line is what it says of itself", async ({ scratch }) => {
  const help = (command) => shell(scratch, `cuebook ${command} --help`).stdout.trim();
  const commands = [
    ...help("")
      .split("Options:")[0]
      .matchAll(/^ {2}(\w+) /gm),
  ]
    .map(([, name]) => name)
    .filter((name) => name !== "help");
  const sections = commands.map((name) => `## ${name}\n\n\`\`\`text\n${help(name)}\n\`\`\`\n`);
  const page = `# The command line\n\n<!-- Generated from --help by \`npx vitest run -u manual\`. -->\n\n\`\`\`text\n${help("")}\n\`\`\`\n\n${sections.join("\n")}`;
  await expect(page).toMatchFileSnapshot(join(ROOT, "docs/cli.md"));
});

test.for([
  { page: "tutorial", shows: "index out of range Avoid jargon." },
  { page: "prompts", sample: "team", shows: "trust boundary" },
  {
    page: "resources",
    sample: "tour",
    afterwards: "cuebook read config://app/settings",
    shows: '"dark"',
  },
])("the commands in $page work", ({ page, sample, afterwards = "", shows }, { scratch }) => {
  const blocks = [...read(`docs/${page}.md`).matchAll(/^```sh\n(.*?)^```/gms)].map(
    ([, block]) => block,
  );
  const start = sample ? `cuebook import '${join(ROOT, "workspace-samples", sample)}'` : "";
  const { status, stdout, stderr } = shell(scratch, [start, ...blocks, afterwards].join("\n"));
  expect(status, stderr).toBe(0);
  expect(stdout).toContain(shows);
});

test("every link between pages leads to a file", () => {
  const pages = [
    "README.md",
    "README.zh-CN.md",
    ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`),
  ];
  const dead = pages
    .filter((page) => page.endsWith(".md"))
    .flatMap((page) => {
      const prose = read(page).replace(/```.*?```|`[^`\n]*`/gs, "");
      const targets = [...prose.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
      return targets
        .filter((target) => !existsSync(join(ROOT, dirname(page), target)))
        .map((target) => `${page}: ${target}`);
    });
  expect(dead).toEqual([]);
});
