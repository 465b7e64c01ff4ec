import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { Agent, WAYS } from "../support/clients.js";
import { ROOT } from "../support/scratch.js";
import { test } from "../support/test.js";
import { Studio } from "../support/window.js";

async function newResource(scratch, title) {
  scratch.author({ "prompts/p.md": "Hello" });
  const studio = await Studio.open(scratch);
  await studio.click("New resource");
  await studio.focusIsOn("Title");
  await studio.type(title);
  return [studio, await Agent.connect(scratch, WAYS[0])];
}

const listed = async (agent) =>
  (await agent.client.listResources()).resources.map(({ uri, title }) => `${uri} ${title}`);

test("a URI template gets known values from pasted CSV", async ({ scratch }) => {
  const [studio, agent] = await newResource(scratch, "User");
  await studio.fill("Address", "users://{id}/profile\n");
  await studio.fill("MIME type", "application/json");
  await studio.fill("Content", '{"name": "{{ row.name }}"}', ".editor");
  await studio.shows("“row” is not defined", ".editor");
  await studio.click("Paste or import CSV");
  await studio.fill("Table", 'ID;name\n1;"A ""B"""\n张三;示例');
  await studio.click("Replace the table");
  await expect
    .poll(() => listed(agent))
    .toEqual(["users://%E5%BC%A0%E4%B8%89/profile User 张三", "users://1/profile User 1"]);
  expect(JSON.parse(await agent.read("users://1/profile"))).toEqual({ name: 'A "B"' });

  await studio.fill("Try an address", "users://%E5%BC%A0%E4%B8%89/profile");
  await studio.shows("with id = 张三", "aside");
  await studio.shows("示例", "aside mark");
  await expect(agent.read("users://2/profile")).rejects.toThrow("no resource");
  await studio.click("Render anyway");
  await expect.poll(() => agent.read("users://2/profile")).toBe('{"name": ""}');
});

test("a file is uploaded by the native dialog or a drop, and previewed", async ({ scratch }) => {
  const [studio, agent] = await newResource(scratch, "Logo");
  const blob = async () =>
    (await agent.client.readResource({ uri: "img://logo" })).contents[0].blob;
  const [small, large] = ["32x32.png", "128x128.png"].map((name) =>
    scratch.write(name, readFileSync(join(ROOT, "src-tauri/icons", name))),
  );
  await studio.fill("Address", "img://logo\n");
  await studio.click("Uploaded file");
  await studio.chooseFile(small, () => studio.click("Choose…"));
  await expect.poll(blob).toBe(readFileSync(small, "base64"));

  await studio.dropFiles([large], ".drop-zone");
  await expect.poll(blob).toBe(readFileSync(large, "base64"));
  await expect
    .poll(() => studio.evaluate(() => document.querySelector("aside img").naturalWidth))
    .toBe(128);
});

test("a linked folder is listed, overridden, and shown as missing until it returns", async ({
  scratch,
}) => {
  const [studio, agent] = await newResource(scratch, "Docs");
  scratch.write("docs/a.md", "# Alpha\n\nThe first.");
  await studio.click("Linked folder");
  await studio.fill("Path", `${scratch.path("docs")}\n`);
  await expect.poll(() => listed(agent)).toEqual(["docs://docs/a.md Alpha"]);
  await studio.fill("Title: a.md", "Mine\n");
  await expect.poll(() => listed(agent)).toEqual(["docs://docs/a.md Mine"]);

  rmSync(scratch.path("docs"), { recursive: true });
  await studio.shows("is missing", ".editor");
  scratch.write("docs/b.md", "# Beta");
  await studio.shows("# Beta", "aside");
});

test("a link that came with a workspace waits for Allow", async ({ scratch }) => {
  scratch.write(
    "source/resources/r.yaml",
    `uri: a://r\nlink: ${scratch.write("private.txt", "mine")}`,
  );
  scratch.run(["import", "source"]);
  const studio = await Studio.open(scratch);
  const agent = await Agent.connect(scratch, { ...WAYS[0], subscribe: ["a://r"] });
  await expect(agent.read("a://r")).rejects.toThrow("not approved");
  await studio.click("Allow");
  await agent.hears("a://r");
  expect(await agent.read("a://r")).toBe("mine");
});

test("a second click on the kind of content keeps it, and Enter commits the type", async ({
  scratch,
}) => {
  const [studio, agent] = await newResource(scratch, "Note");
  await studio.fill("Address", "a://note\n");
  await studio.fill("Content", "Kept", ".editor");
  await studio.click("Text", ".editor");
  await studio.fill("MIME type", "text/x-note\n");
  await expect
    .poll(async () => (await agent.client.readResource({ uri: "a://note" })).contents)
    .toEqual([{ uri: "a://note", mimeType: "text/x-note", text: "Kept" }]);
});
