import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { WAYS } from "../support/clients.js";
import { ROOT } from "../support/scratch.js";
import { test } from "../support/test.js";
import { connect } from "./connect.js";

const base64 = (name) => readFileSync(join(ROOT, "workspace-samples/tour/files", name), "base64");

describe.for(WAYS)("$transport, $era", (way) => {
  test("names the workspace and lists what it serves", async ({ scratch }) => {
    scratch.importSample("tour");
    const { client } = await connect(scratch, way);
    expect(client.getServerVersion()).toMatchObject({ name: "tour", title: "A tour of Cuebook" });
    expect(client.getInstructions()).toContain("Start by reading docs://guide.");

    const { prompts } = await client.listPrompts();
    const { resources } = await client.listResources();
    const { resourceTemplates } = await client.listResourceTemplates();
    const { skills, ...lists } = JSON.parse(scratch.cuebook(["list", "--json"]));
    expect({ prompts, resources, resourceTemplates }).toEqual(lists);
    expect(resources.map(({ uri }) => uri)).toContain(skills[0].uri);
    expect(prompts.find(({ name }) => name === "explain").arguments[0]).toEqual({
      name: "topic",
      description: "What to explain",
      required: true,
    });
    expect(resources).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ uri: "articles://2", title: "What a prompt is for" }),
        expect.objectContaining({ uri: "notes://sharing.md", mimeType: "text/markdown" }),
        expect.objectContaining({ annotations: { audience: ["assistant"], priority: 0.8 } }),
      ]),
    );
    expect(resourceTemplates.map(({ uriTemplate }) => uriTemplate)).toContain("articles://{id}");
    expect((await client.listTools()).tools).toEqual([]);
  });

  test("gives every kind of message", async ({ scratch }) => {
    scratch.importSample("tour");
    const agent = await connect(scratch, way);
    expect(await agent.render("summarize-article", { id: "2" })).toEqual([
      expect.stringMatching(/^user: Summarize this article/),
      expect.stringMatching(/^user: # What a prompt is for/),
      "user: resource_link",
      "assistant: In one sentence:",
    ]);
    const media = async (name) => (await agent.client.getPrompt({ name })).messages[1].content;
    expect(await media("describe-chart")).toEqual({
      type: "image",
      mimeType: "image/png",
      data: base64("chart.png"),
    });
    expect(await media("describe-sound")).toMatchObject({
      type: "audio",
      data: base64("chime.wav"),
    });
    const topic = "<b>{{ 1 + 1 }}</b> & 中文";
    expect((await agent.render("explain", { topic }))[0]).toContain(topic);
  });

  test("reads every kind of resource", async ({ scratch }) => {
    scratch.importSample("tour");
    const agent = await connect(scratch, way);
    const contents = async (uri) => (await agent.client.readResource({ uri })).contents;
    expect(await agent.read("data://hello/%E5%BC%A0%E4%B8%89")).toBe("Hello, 张三!");
    expect(await agent.read("data://hello/张三")).toBe("Hello, 张三!");
    expect(JSON.parse(await agent.read("users://001/profile")).role).toBe("admin");
    expect(JSON.parse(await agent.read("users://a%22b/profile"))).toMatchObject({
      id: 'a"b',
      role: "guest",
    });
    expect(await contents("images://chart.png")).toEqual([
      { uri: "images://chart.png", mimeType: "image/png", blob: base64("chart.png") },
    ]);
    expect((await contents("data://overview")).map(({ uri }) => uri)).toEqual([
      "data://overview",
      "config://app/settings",
      "docs://guide",
    ]);
  });

  test("a linked folder serves nothing hidden or outside it", async ({ scratch }) => {
    scratch.author({
      "resources/docs.yaml": "uri: docs://{+path}\nlink: ../docs",
      "docs/open.md": "Open",
      "docs/.env": "Hidden",
      "beside.md": "Outside",
    });
    const agent = await connect(scratch, way);
    expect(await agent.read("docs://open.md")).toBe("Open");
    for (const path of [
      ".env",
      "../beside.md",
      "%2E%2E/beside.md",
      scratch.path("source/beside.md"),
    ]) {
      await expect(agent.read(`docs://${path}`)).rejects.toThrow("has no file");
    }
  });

  test("completes arguments and variables", async ({ scratch }) => {
    const rows = Array.from({ length: 150 }, (_, n) => ({ land: n ? "cn" : "de", city: `c${n}` }));
    scratch.author({
      "prompts/p.md":
        "---\narguments: [{name: tone, choices: [informal, formal, dry]}]\n---\n{{ tone }}",
      "resources/city.yaml": JSON.stringify({ uri: "geo://{land}/{city}", text: "Here", rows }),
      "resources/docs.yaml": "uri: docs://{+path}\nlink: ../docs",
      "docs/api/pay.md": "Pay",
    });
    const { client } = await connect(scratch, way);
    const complete = async (ref, name, value, context) =>
      (await client.complete({ ref, argument: { name, value }, context })).completion;
    const template = (uri) => ({ type: "ref/resource", uri });

    const tones = await complete({ type: "ref/prompt", name: "p" }, "tone", "FOR");
    expect(tones).toEqual({ values: ["formal", "informal"], total: 2, hasMore: false });
    const cities = template("geo://{land}/{city}");
    const all = await complete(cities, "city", "");
    expect([all.values.length, all.total, all.hasMore]).toEqual([100, 150, true]);
    expect((await complete(cities, "city", "", { arguments: { land: "de" } })).values).toEqual([
      "c0",
    ]);
    expect((await complete(template("docs://{+path}"), "path", "pay")).values).toEqual([
      "api/pay.md",
    ]);
  });

  test("the tools search, get and read", async ({ scratch }) => {
    scratch.importSample("api-docs-zh");
    scratch.author({
      "resources/a.yaml": "uri: t://aside\ntext: Shipping takes a week, and a refund takes two.",
      "resources/b.yaml": "uri: t://best\ntitle: Refund policy\ntext: How to get a refund.",
      "prompts/count.md":
        "---\narguments: [{name: n, type: number, required: true}]\n---\n{{ n + 1 }}",
    });
    const { client } = await connect(scratch, { ...way, flags: ["--tools"] });
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(["search", "get_prompt", "read_resource"]);
    expect(tools.every(({ annotations }) => annotations.readOnlyHint)).toBe(true);

    const call = (name, input) => client.callTool({ name, arguments: input });
    const text = async (name, input) => (await call(name, input)).content[0].text;
    const found = async (input) =>
      JSON.parse(await text("search", input)).results.flatMap(({ uri }) => uri ?? []);
    expect((await found({ query: "refund" })).filter((uri) => uri.startsWith("t:"))).toEqual([
      "t://best",
      "t://aside",
    ]);
    expect((await found({ query: "支付" }))[0]).toBe("docs://api/payment.md");
    expect(await found({ query: "退款" })).toContain("docs://api/payment.md");
    expect(await found({ query: "refund", limit: 1 })).toEqual(["t://best"]);
    expect(await found({ query: '"zzz* NEAR(' })).toEqual([]);

    expect(await text("get_prompt", { name: "count", arguments: { n: 41 } })).toBe("42");
    expect(await text("read_resource", { uri: "t://best" })).toBe("How to get a refund.");
    expect(await call("get_prompt", { name: "count" })).toMatchObject({
      isError: true,
      content: [{ text: "The argument “n” is required" }],
    });
    await expect(call("write", {})).rejects.toMatchObject({ code: -32602 });
  });
});
