import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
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

const PAGES = [
  "README.md",
  "README.zh-CN.md",
  ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`),
].filter((page) => page.endsWith(".md"));

/** The blocks of a page that run `cuebook`. */
const commandsIn = (page) =>
  [...read(page).matchAll(/^```(\w*)\n(.*?)^```/gms)]
    .filter(([, language, block]) => /^(sh)?$/.test(language) && /(^|\s)cuebook /m.test(block))
    .map(([, , block]) => block)
    .filter((block) => !block.includes("cargo install"));

// A server on HTTP is stopped as a service manager would stop it, and has to leave cleanly.
const STOPPING_SERVERS = `cuebook() {
  case "$*" in *--http*) timeout --preserve-status 2 cuebook "$@" ;; *) command cuebook "$@" ;; esac
}`;
const SHOWS = {
  "docs/tutorial.md": "index out of range Avoid jargon.",
  "docs/prompts.md": "trust boundary",
  "docs/resources.md": "On weekdays.",
  "docs/agents.md": "Codex",
};

/** What the pages suppose that their reader has. */
function furnish(scratch, page) {
  const sample = (name) => join(ROOT, "workspace-samples", name);
  scratch.importSample("tour");
  shell(scratch, `cuebook import '${sample(page === "docs/resources.md" ? "tour" : "team")}'`);
  cpSync(sample("team"), scratch.path("prompts"), { recursive: true });
  scratch.write("team/prompts/greet.md", "---\ndescription: Greets the reader.\n---\nHello.");
  scratch.write(".claude/commands/fix.md", "Fix $ARGUMENTS");
  scratch.write(".claude/skills/tidy/SKILL.md", "---\nname: tidy\ndescription: Tidies.\n---\nTidy.");
  scratch.write(".codex/config.toml", "");
  scratch.write("code/shop/README.md", "# Shop");
  scratch.write("handbook/deploying.md", "# Deploying\n\nOn weekdays.");
  scratch.write("notes/summarise.md", "Summarise this.");
  scratch.write("prompts.csv", "act,prompt\nPoet,Write a poem.\n");
}

test.for(PAGES.filter((page) => commandsIn(page).length))(
  "the commands in %s work",
  async (page, { scratch }) => {
    furnish(scratch, page);
    const { url } = await scratch.serveHttp();
    const script = commandsIn(page)
      .join("\n")
      .replaceAll("https://example.com/mcp", url)
      .replaceAll(/--http \S+/g, "--http 0");
    const { status, stdout, stderr } = shell(scratch, `${STOPPING_SERVERS}\n${script}`);
    expect(status, stdout + stderr).toBe(0);
    if (SHOWS[page]) expect(stdout).toContain(SHOWS[page]);
  },
);

test("the shell completes a command's name", ({ scratch }) => {
  const typing = "COMP_WORDS=(cuebook unp); COMP_CWORD=1; _cuebook cuebook unp cuebook";
  const script = `bash -c '. <(cuebook completions bash); ${typing}; echo $COMPREPLY'`;
  expect(shell(scratch, script).stdout).toBe("unpublish\n");
});

test("every link between pages leads to a file", () => {
  const dead = PAGES
    .flatMap((page) => {
      const prose = read(page).replace(/```.*?```|`[^`\n]*`/gs, "");
      const targets = [...prose.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
      return targets
        .filter((target) => !existsSync(join(ROOT, dirname(page), target)))
        .map((target) => `${page}: ${target}`);
    });
  expect(dead).toEqual([]);
});
