import { describe, expect } from "vitest";
import { MODERN } from "../support/clients.js";
import { test } from "../support/test.js";
import { connectRaw } from "./connect.js";

const REVISIONS = [
  { version: "2024-11-05", audio: "resource", link: "text", fields: [] },
  { version: "2025-03-26", audio: "audio", link: "text", fields: [] },
  { version: "2025-06-18", audio: "audio", link: "resource_link", fields: ["title"] },
  { version: "2025-11-25", audio: "audio", link: "resource_link", fields: ["title", "icons"] },
  { version: MODERN, audio: "audio", link: "resource_link", fields: ["title", "icons"] },
];

describe.for(["stdio", "http"])("%s", (transport) => {
  test.for(REVISIONS)("$version gets only what it knows", async (revision, { scratch }) => {
    const { version, audio, link, fields } = revision;
    scratch.importSample("tour");
    scratch.author({
      "resources/logo.yaml":
        "uri: t://logo\ntitle: Logo\ntext: A\nicons: [{src: 'data:image/png;base64,AAAA'}]",
    });
    const raw = await connectRaw(scratch, transport, version);
    expect(raw.version).toBe(version);
    const content = async (name, index) =>
      (await raw.request("prompts/get", { name })).result.messages[index].content;

    const sound = await content("describe-sound", 1);
    expect(sound.type).toBe(audio);
    expect(atob(sound.data ?? sound.resource.blob)).toMatch(/^RIFF/);
    const guide = await content("summarize-article", 2);
    expect(guide.type).toBe(link);
    expect(guide.uri ?? guide.text).toContain("docs://guide");

    const { resources, ...envelope } = (await raw.request("resources/list")).result;
    const logo = resources.find(({ name }) => name === "logo");
    expect(["title", "icons"].filter((field) => field in logo)).toEqual(fields);
    if (version === MODERN) {
      expect(envelope).toMatchObject({ resultType: "complete", ttlMs: 0, cacheScope: "private" });
    } else {
      expect(envelope).toEqual({});
    }
  });

  test("an unknown revision is answered with known ones", async ({ scratch }) => {
    scratch.importSample("tour");
    const legacy = await connectRaw(scratch, transport);
    expect((await legacy.initialize("2024-01-01")).protocolVersion).toBe("2025-11-25");
    const { error } = await (await connectRaw(scratch, transport, "2099-01-01")).request(
      "prompts/list",
    );
    expect(error.code).toBe(-32022);
    expect(error.data.supported.toSorted()).toEqual(REVISIONS.map(({ version }) => version));
  });

  test("2025-03-26 takes batches", async ({ scratch }) => {
    scratch.importSample("tour");
    const raw = await connectRaw(scratch, transport, "2025-03-26");
    const read = raw.message("resources/read", { uri: "data://hello/Li" });
    const missing = raw.message("prompts/get", { name: "missing" });
    const notification = { jsonrpc: "2.0", method: "notifications/roots/list_changed" };
    const replies = await raw.ask([read, notification, { id: 99 }, missing]);
    expect(replies.toSorted((a, b) => a.id - b.id)).toMatchObject([
      { id: read.id, result: { contents: [{ text: "Hello, Li!" }] } },
      { id: missing.id, error: { code: -32602 } },
      { id: 99, error: { code: -32600 } },
    ]);
    expect((await raw.ask("[]")).error.code).toBe(-32600);
  });
});
