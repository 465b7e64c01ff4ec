// A stdio server of the `initialize` era, whose prompts are code rather than templates.
import { createInterface } from "node:readline";

const PROMPTS = {
  greet: [["user-name!", "tone"], (a) => `{${a["user-name"]}} {{ x }} ${a.tone ?? '"warmly"'}`],
  shout: [["word!"], (a) => a.word.toUpperCase()],
  broken: [[], () => JSON.parse("")],
};

const METHODS = {
  initialize: () => ({
    protocolVersion: "2025-06-18",
    capabilities: { prompts: {} },
    serverInfo: { name: "legacy", version: "1" },
  }),
  "prompts/list": () => ({
    prompts: Object.entries(PROMPTS).map(([name, [names]]) => ({
      name,
      arguments: names.map((n) => ({ name: n.replace("!", ""), required: n.endsWith("!") })),
    })),
  }),
  "prompts/get": ({ name, arguments: values }) => ({
    messages: [{ role: "user", content: { type: "text", text: PROMPTS[name][1](values) } }],
  }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  let answer;
  try {
    answer = { result: METHODS[method](params) };
  } catch {
    answer = { error: { code: METHODS[method] ? -32603 : -32601, message: "No can do" } };
  }
  console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
}
