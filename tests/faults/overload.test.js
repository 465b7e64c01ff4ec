import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { truncateSync } from "node:fs";
import { expect } from "vitest";
import { connectRaw } from "../protocol/connect.js";
import { Agent, MODERN, WAYS } from "../support/clients.js";
import { CUEBOOK } from "../support/scratch.js";
import { test } from "../support/test.js";
import { count, MB, NOTES, notes } from "./support.js";

const CAP = `--data=${1024 * MB}`;
const RUNAWAYS = {
  loops: "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}x",
  doubling:
    "{% set n = namespace(s='x') %}{% for a in range(64) %}{% set n.s = n.s ~ n.s %}{% endfor %}x",
  repeating: "{{ 'x' * 99999999999 }}",
  recursion: "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}",
  padding: "{{ 'a\\nb' | indent(9999999999) }}",
};

async function capped(scratch, { transport, era }) {
  const { url, child } = transport === "http" ? await scratch.serveHttp() : {};
  const agent = await Agent.connect(scratch, { transport, era, url });
  execFileSync("prlimit", [`--pid=${(child ?? agent.client.transport).pid}`, CAP]);
  return agent;
}

test.for(WAYS)("$transport, $era: runaway templates are refused", async (way, { scratch }) => {
  const prompts = Object.entries(RUNAWAYS).map(([name, text]) => [`prompts/${name}.md`, text]);
  const echo = "---\narguments:\n  - name: text\n---\n{{ text }}";
  scratch.author({ ...notes("Small"), ...Object.fromEntries(prompts), "prompts/echo.md": echo });
  const agent = await capped(scratch, way);
  expect(await agent.promptNames()).toEqual(["echo", ...Object.keys(RUNAWAYS)].sort());

  for (let round = 0; round < count(1, 10); round++) {
    const refusals = Object.keys(RUNAWAYS).map((name) =>
      expect(agent.render(name)).rejects.toMatchObject({
        code: expect.toBeOneOf([-32602, -32603]),
      }),
    );
    expect(await agent.read(NOTES)).toBe("Small");
    await Promise.all(refusals);
  }
  await expect(agent.render("echo", { text: "x".repeat(9 * MB) })).rejects.toThrow("8 MB");
  expect(await agent.render("echo", { text: "Still here" })).toEqual(["user: Still here"]);
});

test.for(WAYS)("$transport, $era: the largest reads, many at once", async (way, { scratch }) => {
  scratch.author({
    ...notes("Small"),
    "resources/big.yaml": "uri: docs://big\nlink: ../big.bin",
    "big.bin": Buffer.alloc(32 * MB, Buffer.of(0, 255)),
  });
  const agent = await capped(scratch, way);
  const reads = Array.from({ length: count(2, 24) }, () =>
    agent.client.readResource({ uri: "docs://big" }, { timeout: 170_000 }).then(
      ({ contents }) => `${Buffer.byteLength(contents[0].blob, "base64") / MB} MB in all`,
      (error) => error.message,
    ),
  );
  const small = await agent.client.readResource({ uri: NOTES }, { timeout: 170_000 });
  expect(small.contents[0].text).toBe("Small");
  const outcomes = await Promise.all(reads);
  const expected = way.transport === "http" ? /32 MB in all|limit of 256 MB/ : /limit of 10 MB/;
  for (const outcome of outcomes) expect(outcome).toMatch(expected);
  if (way.transport === "http") expect(outcomes).toContain("32 MB in all");
});

test("cycles, deep YAML and oversized files are each refused by name", ({ scratch }) => {
  scratch.author(notes("Small"));
  scratch.write("source/snippets/a.md", '{% include "b" %}');
  scratch.write("source/snippets/b.md", '{% include "a" %}');
  scratch.write("source/resources/deep.yaml", `uri: t://deep\nrows: ${"[".repeat(100_000)}`);
  scratch.write("source/resources/huge.yaml", "uri: t://huge\nfile: ../huge.bin");
  truncateSync(scratch.write("source/huge.bin", ""), 4096 * MB);
  truncateSync(scratch.write("source/prompts/huge.md", ""), 4096 * MB);
  scratch.write("source/prompts/good.md", "Good");

  const command = [CAP, CUEBOOK, "-w", scratch.workspace, "import", scratch.path("source")];
  const env = { ...scratch.env, PATH: process.env.PATH };
  const { status, stdout, stderr } = spawnSync("prlimit", command, { env, encoding: "utf8" });
  expect(status).toBe(1);
  for (const cause of [/deep\.yaml.*limit/, /huge\.bin.*32 MB/, /huge\.md.*MB/, /include itself/])
    expect(stdout + stderr).toMatch(cause);
  expect(scratch.cuebook(["render", "good"])).toBe("Good\n");
});

test("a stdio server exits when its client stops reading and goes", async ({ scratch }) => {
  scratch.author(notes("x".repeat(MB)));
  const raw = await connectRaw(scratch, "stdio", MODERN);
  raw.tell(raw.message("subscriptions/listen", { notifications: { promptsListChanged: true } }));
  await raw.next();
  raw.child.stdout.pause();
  for (let n = 0; n < 8; n++) raw.tell(raw.message("resources/read", { uri: NOTES }));
  const exited = once(raw.child, "exit");
  raw.child.stdout.destroy();
  expect(await exited).toEqual([0, null]);
});
