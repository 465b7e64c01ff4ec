import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { Agent } from "../support/clients.js";
import { ROOT } from "../support/scratch.js";
import { test } from "../support/test.js";

const prompt = (header) => `---\ndescription: Welcomes a new colleague.\n${header}\n---\nHello`;

test.for(["tour", "team", "api-docs-zh"])(
  "%s is clean, and checking it leaves nothing behind",
  (name, { scratch }) => {
    const said = scratch.cuebook(["check", "--strict", join(ROOT, "workspace-samples", name)]);
    expect(said).toMatch(/^0 errors, 0 warnings, ([1-9]) of \1 checks passed\n$/);
    expect(readdirSync(scratch.home)).toEqual([]);
  },
);

test("a warning fails only under --strict", ({ scratch }) => {
  scratch.author({ "prompts/hi.md": "Hello" });
  expect(scratch.cuebook(["check"])).toContain(
    "prompt hi: warning: It has no description [missing-description]",
  );
  expect(scratch.run(["check", "--strict"]).status).toBe(1);
});

test("a failed check, a misspelt one and a refused draft each name their file", ({ scratch }) => {
  scratch.write("source/workspace.yaml", "name: source");
  scratch.write("source/prompts/fails.md", prompt("checks: [{ contains: Bye }]"));
  scratch.write("source/prompts/typo.md", prompt("checks: [{ contain: Bye }]"));
  scratch.write("source/snippets/open.md", "{% if x %}");
  scratch.write(
    "source/resources/r.yaml",
    "description: Opening hours.\nuri: a://b\ntext: x\nquestions: [Refunds?]",
  );
  const { status, stdout } = scratch.run(["check", "source", "--json"]);
  expect(status).toBe(1);
  expect(JSON.parse(stdout).problems.map(({ place, rule }) => `${place} ${rule}`)).toEqual([
    "source/prompts/typo.md file",
    "source/prompts/fails.md failed-check",
    "source/snippets/open.md refused-draft",
    "source/resources/r.yaml failed-check",
  ]);
});

test("a folder that is missing or has no items does not pass", ({ scratch }) => {
  scratch.write("empty/notes.txt", "");
  expect(scratch.run(["check", "missing"]).status).toBe(1);
  expect(scratch.run(["check", "empty"]).status).toBe(1);
});

test("agents hear nothing of a change to checks", async ({ scratch }) => {
  const clock = "uri: a://clock\ntemplate: true\ntext: '{{ now() }}'\n";
  const files = {
    "prompts/hi.md": prompt(""),
    "resources/clock.yaml": clock,
    "resources/last.yaml": "uri: a://last\ntext: a",
  };
  scratch.author(files);
  const agent = await Agent.connect(scratch, {
    transport: "stdio",
    era: "legacy",
    subscribe: ["a://clock", "a://last"],
  });
  const changed = {
    "prompts/hi.md": prompt("checks: [{ contains: Hello }]"),
    "resources/clock.yaml": `${clock}allow: missing-description`,
  };
  expect(scratch.author(changed)).toContain("2 updated");
  scratch.cuebook(["set", "a://last"], "b");
  expect(await agent.hears("a://last")).toEqual(["a://last"]);
});
