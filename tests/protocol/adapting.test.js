import { describe, expect } from "vitest";
import { WAYS } from "../support/clients.js";
import { test } from "../support/test.js";
import { connect } from "./connect.js";

const TOPIC = "---\narguments: [{name: topic, required: true}]\n---\n";
const FILES = {
  "resources/rules.yaml": "uri: t://rules\ntext: Be brief",
  "prompts/talk.md":
    "<!-- assistant -->\nReady\n<!-- user -->\nAsk\n<!-- user resource: t://rules -->",
  "prompts/price.md": `${TOPIC}{{ topic }} costs $1.50. Run !\`date\``,
  "prompts/logic.md": `${TOPIC}{% if topic == "tea" %}Brew{% else %}Pour{% endif %}`,
};
const PLAIN = ["assistant: Ready", "user: Ask", "user: Be brief"];
const INLINED = 'Ask\n\n<resource uri="t://rules">\nBe brief\n</resource>';
const MERGED = [`user: [assistant]\nReady\n\n[user]\n${INLINED}`];

describe.for(WAYS)("$transport, $era", (way) => {
  test.for([
    { target: undefined, name: "gemini-cli-mcp-client", messages: PLAIN, tools: 0 },
    { target: "gemini-cli", name: "any", messages: MERGED, tools: 3 },
    {
      target: "goose",
      name: "any",
      messages: ["user: Begin.", "assistant: Ready", `user: ${INLINED}`],
      tools: 3,
    },
    { target: "auto", name: "gemini-cli-mcp-client", messages: MERGED, tools: 3 },
    { target: "auto", name: "any", messages: PLAIN, tools: 3 },
  ])("--for $target, asked by $name", async ({ target, name, messages, tools }, { scratch }) => {
    scratch.author(FILES);
    const agent = await connect(scratch, { ...way, name, flags: target ? ["--for", target] : [] });
    expect(await agent.render("talk")).toEqual(messages);
    expect((await agent.client.listTools()).tools).toHaveLength(tools);
  });

  test("opencode gets its placeholders, and nothing else to expand", async ({ scratch }) => {
    scratch.author(FILES);
    const agent = await connect(scratch, { ...way, flags: ["--for", "opencode"] });
    const [price] = await agent.render("price", { topic: "$1" });
    expect(price.match(/\$\d|!`/g)).toEqual(["$1"]);
    expect(price.replaceAll("\u2060", "")).toContain("user: $1 costs $1.50. Run !`date`");

    const [routed] = await agent.render("logic", { topic: "$1" });
    expect(routed).toContain('get_prompt tool with name "logic"');
    const input = { name: "logic", arguments: { topic: "tea" } };
    const { content } = await agent.client.callTool({ name: "get_prompt", arguments: input });
    expect(content).toEqual([{ type: "text", text: "Brew" }]);
  });
});
