import { createHash } from "node:crypto";
import { expect } from "vitest";
import { Agent, WAYS } from "../support/clients.js";
import { test } from "../support/test.js";

const [MAIN, NOTES] = ["skill://pdf/SKILL.md", "skill://pdf/references/notes.md"];
const skill = (text, own = "") => `---\nname: pdf\ndescription: Read PDFs\n${own}---\n\n${text}`;
const FILES = {
  "workspace.yaml": "name: w",
  "skills/pdf/SKILL.md": skill("Use {{ it }}."),
  "skills/pdf/references/notes.md": "\ufeffAbout quills\r\n",
  "skills/pdf/logo.bin": Buffer.from([0, 255]),
};

test.for(WAYS)("a skill is served as hashed over $transport, $era", async (way, { scratch }) => {
  scratch.author(FILES);
  const { url } = await scratch.serveHttp("--tools");
  const agent = await Agent.connect(scratch, {
    ...way,
    url,
    flags: ["--tools"],
    subscribe: [MAIN, NOTES],
  });
  const { resources } = JSON.parse(scratch.cuebook(["list", "--json"])).skills[0];
  expect(resources).toHaveLength(3);
  for (const { uri, digest, size } of resources) {
    const [{ text, blob }] = (await agent.client.readResource({ uri })).contents;
    const bytes = blob ? Buffer.from(blob, "base64") : Buffer.from(text);
    expect([`sha256:${createHash("sha256").update(bytes).digest("hex")}`, bytes.length]).toEqual([
      digest,
      size,
    ]);
  }
  const found = await agent.client.callTool({ name: "search", arguments: { query: "quills" } });
  expect(found.content[0].text).toContain(MAIN);

  scratch.author({ "skills/pdf/references/notes.md": "Changed" });
  expect(await agent.hears(NOTES)).toEqual([NOTES]);
  scratch.author({ "skills/pdf/SKILL.md": skill("Changed") });
  expect(await agent.hears(MAIN)).toEqual([MAIN]);
  scratch.author({ "skills/pdf/more.md": "New" });
  expect(await agent.hears("resources")).toEqual(["resources"]);

  scratch.author({ "skills/pdf/SKILL.md": skill("Changed", "cuebook:\n  mode: hidden\n") });
  await agent.hears(NOTES);
  await expect(agent.read(NOTES)).rejects.toThrow("no resource");
  expect((await agent.client.listResources()).resources).toEqual([]);
});
