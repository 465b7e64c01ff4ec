import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { expect } from "vitest";
import { CUEBOOK } from "../support/scratch.js";
import { test } from "../support/test.js";
import { expectFailure } from "./failure.js";

const CURSOR = ".cursor/mcp.json";
const LIVED_IN = '{\r\n\t"mcpServers": {\r\n\t\t"other": { "command": "other" }\r\n\t}\r\n}\r\n';

const agents = (scratch, ...flags) => JSON.parse(scratch.cuebook(["agents", "--json", ...flags]));
const state = (scratch, id, ...flags) =>
  agents(scratch, ...flags).find((agent) => agent.id === id).state.type;
const read = (scratch, path) => readFileSync(scratch.path(path), "utf8");

test("every agent is published to, connects, and is unpublished", ({ scratch }) => {
  scratch.importSample("team");
  const ids = agents(scratch).map(({ id }) => id);
  expect(ids).toHaveLength(12);
  expect(scratch.cuebook(["publish", ...ids]).match(/the entry connects/g)).toHaveLength(12);
  expect(agents(scratch).map(({ state }) => state.type)).toEqual(ids.map(() => "published"));
  scratch.cuebook(["unpublish", ...ids]);
  expect(agents(scratch).filter(({ path }) => existsSync(path))).toEqual([]);
});

test("only our entry comes and goes", ({ scratch }) => {
  scratch.importSample("team");
  scratch.write(CURSOR, LIVED_IN);
  expect(scratch.cuebook(["agents"])).toMatch(
    /^ +cursor +~\/\.cursor\/mcp\.json +found, not published\n/,
  );
  expect(scratch.cuebook(["publish", "cursor", "--dry-run"])).toMatch(/^\+.*"team"/m);
  expect(read(scratch, CURSOR)).toBe(LIVED_IN);

  expect(scratch.cuebook(["publish", "cursor"])).toContain("Restart Cursor");
  const published = read(scratch, CURSOR);
  expect(JSON.parse(published).mcpServers).toMatchObject({
    other: { command: "other" },
    team: { command: CUEBOOK, args: ["-w", scratch.workspace, "serve", "--for", "cursor"] },
  });
  expect(scratch.cuebook(["publish", "cursor"])).toContain("already published");
  expect(read(scratch, CURSOR)).toBe(published);
  expect(scratch.cuebook(["unpublish", "cursor"])).toContain("removed from");
  expect(read(scratch, CURSOR)).toBe(LIVED_IN);
  expect(scratch.cuebook(["unpublish", "cursor"])).toContain("not published");
});

test("a stale entry is shown, and mended by publishing", ({ scratch }) => {
  scratch.importSample("team");
  scratch.cuebook(["publish", "cursor"]);
  const mend = () => {
    expect(scratch.cuebook(["agents"])).toMatch(/cursor .* stale/);
    scratch.cuebook(["publish", "cursor"]);
    expect(state(scratch, "cursor")).toBe("published");
    return Object.values(JSON.parse(read(scratch, CURSOR)).mcpServers);
  };
  const moved = scratch.path("团队 moved.cuebook");
  renameSync(scratch.workspace, moved);
  scratch.workspace = "团队 moved.cuebook";
  expect(mend()).toMatchObject([{ args: expect.arrayContaining([moved]) }]);
  scratch.write(CURSOR, read(scratch, CURSOR).replace(CUEBOOK, scratch.path("gone/cuebook")));
  expect(mend()).toMatchObject([{ command: CUEBOOK }]);
});

test.for([
  ["a broken file", '{\n"mcpServers": {\n]', /line 3/i],
  ["another's entry", '{ "mcpServers": { "team": { "command": "other" } } }', /team/],
])("%s is left alone, and the other agents go ahead", ([, content, cause], { scratch }) => {
  scratch.importSample("team");
  scratch.write(CURSOR, content);
  const { status, stderr } = scratch.run(["publish", "cursor", "zed"]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(cause)]);
  scratch.run(["unpublish", "cursor"]);
  expect(read(scratch, CURSOR)).toBe(content);
  expect(state(scratch, "zed")).toBe("published");
});

test("a project's shared file gets --for auto, and no token", ({ scratch }) => {
  scratch.importSample("team");
  mkdirSync(scratch.path("shop"));
  scratch.cuebook(["publish", "claude-code", "--project", "shop"]);
  const written = read(scratch, "shop/.mcp.json");
  expect(JSON.parse(written).mcpServers.team.args.slice(-2)).toEqual(["--for", "auto"]);
  expect(written).not.toContain(scratch.env.CUEBOOK_TOKEN);
  expect(state(scratch, "claude-code", "--project", "shop")).toBe("published");
  expect(state(scratch, "claude-code")).toBe("notPublished");
  expectFailure(scratch.run(["publish", "goose", "--project", "shop"]), "project");
  expectFailure(scratch.run(["publish", "cursor", "--project", "mistyped"]), "mistyped");
});

test("a deleted workspace can still be unpublished", ({ scratch }) => {
  scratch.importSample("team");
  scratch.write(CURSOR, LIVED_IN);
  scratch.cuebook(["publish", "cursor"]);
  rmSync(scratch.workspace);
  expect(scratch.cuebook(["unpublish", "cursor"])).toContain("removed from");
  expect(read(scratch, CURSOR)).toBe(LIVED_IN);
});
