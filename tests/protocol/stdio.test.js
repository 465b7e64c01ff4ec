import { once } from "node:events";
import { expect } from "vitest";
import { MODERN, WAYS } from "../support/clients.js";
import { test } from "../support/test.js";
import { connect, connectRaw } from "./connect.js";

const authorFile = (scratch, megabytes) =>
  scratch.author({
    "resources/big.yaml": "uri: t://big\nfile: ../big.bin",
    "resources/small.yaml": "uri: t://small\ntext: Small",
    "big.bin": Buffer.alloc(megabytes * 2 ** 20, Buffer.of(0, 255)),
  });

test.for(WAYS)("a reply past 10 MiB: $transport, $era", async (way, { scratch }) => {
  authorFile(scratch, 8);
  const agent = await connect(scratch, way);
  const reading = agent.client.readResource({ uri: "t://big" });
  if (way.transport === "stdio") await expect(reading).rejects.toThrow("limit of 10 MB on stdio");
  else expect(atob((await reading).contents[0].blob).length).toBe(8 * 2 ** 20);
  expect(await agent.read("t://small")).toBe("Small");
});

test("a batch's replies stay under 10 MiB together", async ({ scratch }) => {
  authorFile(scratch, 4);
  const raw = await connectRaw(scratch, "stdio", "2025-03-26");
  const replies = await raw.ask(
    [1, 2].map(() => raw.message("resources/read", { uri: "t://big" })),
  );
  expect(replies.map(({ error }) => error?.code)).toEqual([undefined, -32603]);
});

test("a batch is answered though one of its requests is cancelled", async ({ scratch }) => {
  scratch.importSample("tour");
  const raw = await connectRaw(scratch, "stdio", "2025-03-26");
  const [cancelled, kept] = [raw.message("prompts/list"), raw.message("ping")];
  const params = { requestId: cancelled.id };
  raw.tell([cancelled, { jsonrpc: "2.0", method: "notifications/cancelled", params }, kept]);
  raw.child.stdin.end();
  expect(await raw.next()).toContainEqual({ jsonrpc: "2.0", id: kept.id, result: {} });
});

test.for(["2025-11-25", MODERN])(
  "%s: the end of input ends it, with all answered",
  async (version, { scratch }) => {
    scratch.importSample("tour");
    const raw = await connectRaw(scratch, "stdio", version);
    const exited = once(raw.child, "exit");
    const requests = Array.from({ length: 300 }, () => raw.message("prompts/list"));
    if (version === MODERN) {
      requests.push(
        raw.message("subscriptions/listen", { notifications: { promptsListChanged: true } }),
      );
    }
    // The last line has no line end.
    raw.child.stdin.end(requests.map((request) => JSON.stringify(request)).join("\r\n"));
    const answered = [];
    for (let reply = await raw.next(); reply; reply = await raw.next()) {
      if (reply.result) answered.push(reply.id);
    }
    expect(answered.toSorted((a, b) => a - b)).toEqual(requests.map(({ id }) => id));
    expect(await exited).toEqual([0, null]);
  },
);

test("stray messages and a probe leave the era open", async ({ scratch }) => {
  scratch.importSample("tour");
  const raw = await connectRaw(scratch, "stdio", MODERN);
  raw.tell("");
  raw.tell({ jsonrpc: "2.0", id: "stray", result: {} });
  raw.tell({ jsonrpc: "2.0", id: "stray", error: { code: 1, message: "Stray" } });
  const probe = await raw.ask(`\ufeff${JSON.stringify(raw.message("server/discover"))}`);
  expect(probe.result.supportedVersions).toContain(MODERN);
  raw.version = undefined;
  expect((await raw.initialize("2025-06-18")).protocolVersion).toBe("2025-06-18");
});
