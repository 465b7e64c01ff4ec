import { expect } from "vitest";
import { WAYS } from "../support/clients.js";
import { test } from "../support/test.js";
import { connect, connectRaw } from "./connect.js";

const NAMES = Array.from({ length: 90 }, (_, n) => `item-${n + 10}`);

/** One resource that is listed once for each name. */
const table = (rowDescription) =>
  JSON.stringify({
    uri: "row://{id}",
    text: "A",
    rowDescription,
    rows: NAMES.map((id) => ({ id })),
  });

/** Three pages of prompts and of resources, and two of templates. */
function authorLongLists(scratch) {
  const description = "x".repeat(100_000);
  const prompts = NAMES.map((name) => [
    `prompts/${name}.md`,
    `---\ndescription: ${description}\n---\nText`,
  ]);
  const templates = NAMES.slice(0, 45).map((name) => [
    `resources/${name}.yaml`,
    `uri: t://${name}/{x}\ndescription: ${description}\ntext: A`,
  ]);
  scratch.author({
    ...Object.fromEntries([...prompts, ...templates]),
    "resources/table.yaml": table(description),
  });
}

test("long lists come whole, in pages whose cursors survive an edit", async ({ scratch }) => {
  authorLongLists(scratch);
  expect(scratch.run(["list"]).stderr).toContain("prompts/list needs more than one page");
  const names = (entries) => entries.map(({ name }) => name);
  for (const way of WAYS) {
    const { client } = await connect(scratch, way);
    expect(names((await client.listPrompts()).prompts)).toEqual(NAMES);
    const { resources } = await client.listResources();
    expect(resources.map(({ uri }) => uri)).toEqual(NAMES.map((id) => `row://${id}`));
    expect(names((await client.listResourceTemplates()).resourceTemplates)).toEqual([
      ...NAMES.slice(0, 45),
      "table",
    ]);
  }

  const raw = await connectRaw(scratch, "http", "2025-11-25");
  const page = async (cursor) => (await raw.request("prompts/list", { cursor })).result;
  const first = await page();
  scratch.write("more/prompts/earlier.md", "Sorts before the cursor");
  scratch.cuebook(["import", "more"]);
  const second = await page(first.nextCursor);
  const third = await page(second.nextCursor);
  expect(names([first, second, third].flatMap(({ prompts }) => prompts))).toEqual(NAMES);
  expect(third).not.toHaveProperty("nextCursor");
  const misused = await raw.request("resources/list", { cursor: first.nextCursor });
  expect(misused.error.code).toBe(-32602);
});

test("a page is measured as it is sent, escapes included", async ({ scratch }) => {
  scratch.author({ "resources/table.yaml": table("\u0001".repeat(25_000)) });
  const { client } = await connect(scratch, { transport: "stdio", era: "legacy" });
  expect((await client.listResources()).resources).toHaveLength(NAMES.length);
});
