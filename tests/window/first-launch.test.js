// scripts/try-installs runs this on installed programs too, so it takes nothing from the checkout.
import { readFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect } from "vitest";
import { CUEBOOK } from "../support/scratch.js";
import { test } from "../support/test.js";
import { Studio } from "../support/window.js";

test("a first launch opens a sample, whose published entry connects", async ({ scratch }) => {
  const settings = scratch.write(".cursor/mcp.json", "{}");
  const studio = await Studio.open(scratch, { args: [] });
  await studio.find(".cm-content");
  await studio.click("Publish");
  await studio.click("Publish to all found");
  await studio.shows("Published", '.agents li[aria-label="Cursor"]');
  await studio.kill();

  const entry = JSON.parse(readFileSync(settings, "utf8")).mcpServers.team;
  expect(entry.command).toBe(CUEBOOK);
  const client = new Client({ name: "cursor", version: "1" });
  await client.connect(new StdioClientTransport({ ...entry, env: scratch.env }));
  scratch.defer(() => client.close());
  const { messages } = await client.getPrompt({
    name: "code-review",
    arguments: { code: "eval(input())", focus: "security" },
  });
  expect(JSON.stringify(messages)).toContain("eval(input())");
  for (const { uri } of (await client.listResources()).resources)
    expect((await client.readResource({ uri })).contents, uri).not.toEqual([]);
});
