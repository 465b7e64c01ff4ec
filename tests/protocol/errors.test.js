import { describe, expect } from "vitest";
import { MODERN, WAYS } from "../support/clients.js";
import { test } from "../support/test.js";
import { connectRaw } from "./connect.js";

const argument = { name: "nope", value: "" };
const INVALID_PARAMS = [
  ["prompts/get", { name: "nope" }, "no prompt named “nope”"],
  ["prompts/get", { name: "explain" }, "“topic” is required"],
  ["prompts/get", { name: "explain", arguments: { topic: 1 } }, "must be sent as a string"],
  ["prompts/get", { name: "explain", arguments: { topic: "a", words: "x" } }, "not a number"],
  ["prompts/get", { name: "explain", arguments: { topic: "a", level: "x" } }, "beginner"],
  ["prompts/get", { name: "explain", arguments: [] }, "prompts/get"],
  ["resources/read", { uri: `a:${"x".repeat(5000)}` }, "4096 bytes"],
  ["prompts/list", { cursor: "nope" }, "cursor"],
  ["resources/list", { cursor: "" }, "cursor"],
  ["resources/templates/list", { cursor: "W10" }, "cursor"],
  ["tools/list", { cursor: "nope" }, "no further pages"],
  ["tools/call", { name: "search" }, "no tool named"],
  ["completion/complete", { ref: { type: "ref/prompt", name: "explain" }, argument }, "“nope”"],
  ["completion/complete", { ref: { type: "ref/resource", uri: "a:{b}" }, argument }, "a:{b}"],
  ["completion/complete", { argument }, "ref"],
];

const MALFORMED = [
  ["{not json", -32700],
  ['{"jsonrpc":"2.0","id":7,"method":"prompts/list"', -32700],
  ["42", -32600],
  ['{"id":7,"method":"prompts/list"}', -32600, 7],
  ['{"jsonrpc":"2.0","id":7}', -32600, 7],
  ['{"jsonrpc":"2.0","id":7,"method":5}', -32600, 7],
  ['{"jsonrpc":"2.0","id":{},"method":"prompts/list"}', -32600],
  ['{"jsonrpc":"2.0","id":null,"method":"prompts/list"}', -32600],
  ['{"jsonrpc":"2.0","id":7,"method":"prompts/get","params":"x"}', -32600, 7],
];

describe.for(WAYS)("$transport, $era", ({ transport, era }) => {
  const open = (scratch) => {
    scratch.importSample("tour");
    return connectRaw(scratch, transport, era === "modern" ? MODERN : "2025-11-25");
  };
  const expectServing = async (raw) => {
    const { result } = await raw.request("resources/read", { uri: "data://hello/Li" });
    expect(result.contents[0].text).toBe("Hello, Li!");
  };

  test("an unknown resource has the era's code", async ({ scratch }) => {
    const raw = await open(scratch);
    for (const uri of ["nope://x", "articles://99", "notes://nope.md"]) {
      const { error } = await raw.request("resources/read", { uri });
      expect(error).toMatchObject({ code: era === "modern" ? -32602 : -32002, data: { uri } });
    }
  });

  test("an unknown method, or one of the other era, is not found", async ({ scratch }) => {
    const raw = await open(scratch);
    await expectServing(raw);
    const others =
      era === "modern" ? ["ping", "initialize", "resources/subscribe"] : ["subscriptions/listen"];
    for (const method of ["nope/nope", ...others]) {
      const { error } = await raw.request(method, {});
      expect(error?.code, method).toBe(-32601);
      if (transport === "http") expect(raw.status).toBe(era === "modern" ? 404 : 200);
    }
  });

  test("bad parameters are named, and serving goes on", async ({ scratch }) => {
    const raw = await open(scratch);
    for (const [method, params, cause] of INVALID_PARAMS) {
      const { error } = await raw.request(method, params);
      expect.soft(error, `${method}: ${cause}`).toMatchObject({
        code: -32602,
        message: expect.stringContaining(cause),
      });
    }
    await expectServing(raw);
  });

  test("malformed JSON-RPC is answered, and serving goes on", async ({ scratch }) => {
    const raw = await open(scratch);
    for (const [text, code, id] of MALFORMED) {
      const reply = await raw.ask(text);
      expect.soft([reply.error?.code, reply.id ?? undefined], text).toEqual([code, id]);
    }
    await expectServing(raw);
  });

  test("a request past the limit is refused, and serving goes on", async ({ scratch }) => {
    const raw = await open(scratch);
    const topic = "x".repeat(16 * 2 ** 20);
    const { error } = await raw.request("prompts/get", { name: "explain", arguments: { topic } });
    expect(error.message).toContain("limit of 16 MB");
    await expectServing(raw);
  });
});
