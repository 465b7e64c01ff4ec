import { once } from "node:events";
import { request } from "node:http";
import { expect } from "vitest";
import { RawHttp } from "../protocol/connect.js";
import { Agent, MODERN } from "../support/clients.js";
import { TOKEN } from "../support/scratch.js";
import { test } from "../support/test.js";
import { Studio } from "../support/window.js";
import { collect, count, integrity, MB, NOTES, notes, residentBytes, start } from "./support.js";

const [SERVERS, LISTENERS, EDITS] = [count(4, 20), count(40, 500), count(24, 1000)];
const [STATE, END] = ["docs://state/short", "docs://end"];
/** Notices name their URI, so these soon fill the buffers of a listener that does not read. */
const LONG = [..."abcdefgh"].map((letter) => `docs://state/${letter.repeat(4000)}`);
const times = (length, make) => Promise.all(Array.from({ length }, (_, index) => make(index)));

function modern(url) {
  return Object.assign(new RawHttp(url), { version: MODERN });
}

/** Gives the stream of notices, unread. */
async function listen(scratch, url, resourceSubscriptions) {
  const method = "subscriptions/listen";
  const headers = {
    authorization: `Bearer ${TOKEN}`,
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
    "mcp-protocol-version": MODERN,
    "mcp-method": method,
  };
  const message = modern(url).message(method, { notifications: { resourceSubscriptions } });
  const sent = request(url, { method: "POST", headers, agent: false }).end(JSON.stringify(message));
  const [stream] = await once(sent, "response");
  scratch.defer(() => stream.destroy());
  expect(stream.statusCode).toBe(200);
  return stream;
}

test("every healthy client of a crowd ends on the last state", { timeout: 900_000 }, async ({
  scratch,
  annotate,
}) => {
  scratch.write("edits/snippets/state.md", "Edit 0");
  scratch.cuebook(["import", scratch.path("edits")]);
  scratch.author({
    ...notes("First"),
    "resources/state.yaml": `uri: docs://state/{id}\ntext: '{% include "state" %}'`,
    "resources/end.yaml": `uri: ${END}\ntext: Not yet`,
  });
  const studio = await Studio.open(scratch);
  await studio.openItem("Notes");
  const { url, child } = await scratch.serveHttp();
  const agents = await times(SERVERS, (index) =>
    Agent.connect(scratch, {
      transport: "stdio",
      era: index % 2 ? "modern" : "legacy",
      subscribe: [STATE, END],
    }),
  );
  await times(LISTENERS / 10, () => listen(scratch, url, LONG));
  const healthy = await times(LISTENERS * 0.9, async () =>
    collect(await listen(scratch, url, [STATE, END])),
  );

  const processes = [child, ...agents.map(({ client }) => client.transport)];
  let halfway;
  for (let edit = 1; edit <= EDITS; edit++) {
    scratch.write("edits/snippets/state.md", `Edit ${edit}`);
    const typing = edit % (EDITS / 4) === 0 && studio.fill("Content", `Typed ${edit}`, ".editor");
    expect(await start(scratch, ["import", scratch.path("edits")]).exited).toBe(0);
    await typing;
    if (edit === EDITS / 2) halfway = processes.map(residentBytes);
  }
  await studio.saved();
  scratch.cuebook(["set", END], "The end");

  const toldOfEnd = (heard) => heard().includes(`"uri":"${END}"`);
  await expect.poll(() => healthy.filter(toldOfEnd).length).toBe(healthy.length);
  const { result } = await modern(url).request("resources/read", { uri: STATE });
  expect(result.contents[0].text).toBe(`Edit ${EDITS}`);
  for (const agent of agents) {
    await agent.hears(END);
    expect([await agent.read(STATE), await agent.read(NOTES)]).toEqual([
      `Edit ${EDITS}`,
      `Typed ${EDITS}`,
    ]);
  }
  expect(integrity(scratch.workspace)).toBe("ok");

  const growth = processes.map((one, index) => (residentBytes(one) - halfway[index]) / MB);
  await annotate(`MB gained in the second half, HTTP first: ${growth.map((mb) => mb.toFixed(1))}`);
  expect(growth[0]).toBeLessThan(32);
  expect(Math.max(...growth.slice(1))).toBeLessThan(4);
});
