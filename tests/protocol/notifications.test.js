import { mkdirSync, renameSync, rmSync } from "node:fs";
import { expect } from "vitest";
import { Agent, MODERN, WAYS } from "../support/clients.js";
import { until } from "../support/scratch.js";
import { test } from "../support/test.js";
import { connectRaw, RawHttp } from "./connect.js";

const MARKER = "t://marker";
const FILES = {
  "resources/marker.yaml": `uri: ${MARKER}\ntext: Start`,
  "resources/status.yaml": "uri: t://status\ntext: Green",
  "resources/guide.yaml": "uri: t://guide\nlink: ../guide.md",
  "resources/docs.yaml": "uri: docs://{+path}\nlink: ../docs",
  "resources/letter.yaml": `uri: letter://{to}\ntext: '{{ to }}: {% include "sign" %}'`,
  "resources/both.yaml": "uri: t://both\ntext: Both\nalso: [t://guide]",
  "resources/clock.yaml": "uri: t://clock\ntemplate: true\ntext: '{{ now() }}'",
  "prompts/greet.md": 'Hello {% include "sign" %}',
  "snippets/sign.md": "Yours",
  "guide.md": "First",
  "docs/a.md": "# A\n\nAbout A.\n\nFirst",
  "docs/b.md": "# B",
};
const WATCHED = [
  "t://status",
  "t://guide",
  "t://both",
  "t://clock",
  "letter://Li",
  "docs://a.md",
  "docs://b.md",
  "docs://new/c.md",
];

/** Subscribers in each of the four ways, and bystanders who subscribe to the marker alone. */
async function gather(scratch) {
  scratch.author(FILES);
  const { url } = await scratch.serveHttp();
  const connect = (ways, uris) =>
    Promise.all(
      ways.map((way) => Agent.connect(scratch, { ...way, url, subscribe: [MARKER, ...uris] })),
    );
  const agents = await connect(WAYS, WATCHED);
  const bystanders = await connect(
    WAYS.filter(({ transport }) => transport === "http"),
    [],
  );
  const everyone = [...agents, ...bystanders];
  let marks = 0;

  /** Exactly these came since the last call. Anything else would precede the second marker. */
  async function expectHeard(...expected) {
    const count = (agent, what) => agent.heard.filter((heard) => heard === what).length;
    await until(
      () => agents.every((agent) => expected.every((what) => count(agent, what))),
      `${expected}`,
    );
    for (const round of [1, 2]) {
      scratch.cuebook(["set", MARKER], `Mark ${++marks}`);
      await until(() => everyone.every((agent) => count(agent, MARKER) >= round), "the marker");
    }
    const lists = expected.filter((what) => !what.includes(":"));
    for (const agent of everyone) {
      const due = [MARKER, MARKER, ...(agents.includes(agent) ? expected : lists)];
      expect(agent.heard.splice(0).sort()).toEqual(due.sort());
    }
  }
  const expectRead = async (uri, text) => {
    for (const agent of agents) expect(await agent.read(uri)).toBe(text);
  };
  return { url, agents, expectHeard, expectRead };
}

/** As editors save: one step, so that no reader sees half a file. */
function saveByRename(scratch, path, content) {
  renameSync(scratch.write("saving", content), scratch.path(path));
}

test("a linked file's edit, loss and return reach its subscribers", async ({ scratch }) => {
  const { agents, expectHeard, expectRead } = await gather(scratch);
  scratch.write("source/guide.md", "Second");
  await expectHeard("t://guide", "t://both");
  for (const text of ["Third", "Fourth"]) {
    saveByRename(scratch, "source/guide.md", text);
    await expectHeard("t://guide", "t://both");
    await expectRead("t://guide", text);
  }
  saveByRename(scratch, "source/guide.md", "Fourth");
  scratch.write("source/unlinked.md", "Beside it");
  await expectHeard();

  rmSync(scratch.path("source/guide.md"));
  await expectHeard("t://guide", "t://both");
  await expect(agents[0].read("t://guide")).rejects.toThrow("guide.md");
  saveByRename(scratch, "source/guide.md", "Back");
  await expectHeard("t://guide", "t://both");
  await expectRead("t://guide", "Back");
});

test("a linked folder's list changes only when its entries do", async ({ scratch }) => {
  const { agents, expectHeard, expectRead } = await gather(scratch);
  saveByRename(scratch, "source/docs/a.md", "# A\n\nAbout A.\n\nSecond");
  await expectHeard("docs://a.md");
  saveByRename(scratch, "source/docs/a.md", "# Retitled");
  await expectHeard("docs://a.md", "resources");
  scratch.write("source/docs/.a.md.swp", "Swap");
  mkdirSync(scratch.path("source/docs/new"));
  await expectHeard();
  saveByRename(scratch, "source/docs/new/c.md", "C");
  await expectHeard("docs://new/c.md", "resources");
  await expectRead("docs://new/c.md", "C");
  renameSync(scratch.path("source/docs/new"), scratch.path("source/docs/moved"));
  await expectHeard("docs://new/c.md", "resources");
  rmSync(scratch.path("source/docs/b.md"));
  await expectHeard("docs://b.md", "resources");
  for (const { client } of agents) {
    const uris = (await client.listResources()).resources.map(({ uri }) => uri);
    expect(uris.filter((uri) => uri.startsWith("docs:"))).toEqual([
      "docs://a.md",
      "docs://moved/c.md",
    ]);
  }
});

test("a snippet's edit reaches the subscribers of what includes it", async ({ scratch }) => {
  const { agents, expectHeard, expectRead } = await gather(scratch);
  const edit = (text) => {
    scratch.write("edits/snippets/sign.md", text);
    return scratch.run(["import", scratch.path("edits")]).stdout;
  };
  expect(edit("Cheers")).toContain("1 updated");
  await expectHeard("letter://Li");
  await expectRead("letter://Li", "Li: Cheers");
  expect(edit("{% if")).toContain("1 updated");
  await expectHeard();
  for (const agent of agents) expect(await agent.render("greet")).toEqual(["user: Hello Cheers"]);
});

test("`set` is heard if it changes the content, until unsubscribed", async ({ scratch }) => {
  const { agents, expectHeard, expectRead } = await gather(scratch);
  scratch.cuebook(["set", "t://status"], "Red");
  await expectHeard("t://status");
  await expectRead("t://status", "Red");
  scratch.cuebook(["set", "t://status"], "Red");
  await expectHeard();

  for (const [index, { client }] of agents.entries()) {
    if (WAYS[index].era === "legacy") await client.unsubscribeResource({ uri: "t://status" });
  }
  scratch.cuebook(["set", "t://status"], "Amber");
  for (const [index, agent] of agents.entries()) {
    if (WAYS[index].era === "modern")
      expect(await agent.hears("t://status")).toEqual(["t://status"]);
  }
  await expectHeard();
});

test("a bulk import is one burst, and only a list's own changes count", async ({ scratch }) => {
  const { agents, expectHeard } = await gather(scratch);
  for (let n = 0; n < 200; n++) {
    scratch.write(`bulk/prompts/p${n}.md`, "Text");
    scratch.write(`bulk/resources/r${n}.yaml`, `uri: bulk://${n}\ntext: Text`);
  }
  const importBulk = () => scratch.cuebook(["import", scratch.path("bulk")]);
  importBulk();
  await expectHeard("prompts", "resources");
  for (const agent of agents) expect(await agent.promptNames()).toHaveLength(201);
  scratch.write("bulk/prompts/p1.md", "Other text");
  importBulk();
  await expectHeard();
  scratch.write("bulk/prompts/p1.md", "---\nmode: hidden\n---\nOther text");
  importBulk();
  await expectHeard("prompts");
});

test("a client that has stopped reading delays nobody else", async ({ scratch }) => {
  const { url, expectHeard } = await gather(scratch);
  const resourceSubscriptions = Array.from({ length: 30 }, (_, n) => `letter://${n}`);
  const stalled = Object.assign(new RawHttp(url), { version: MODERN });
  const listen = stalled.message("subscriptions/listen", {
    notifications: { resourceSubscriptions },
  });
  // Every notification repeats the id, so one edit is enough to fill the connection.
  const stream = await stalled.tell({ ...listen, id: "x".repeat(2 ** 19) });
  expect(stream.headers.get("content-type")).toBe("text/event-stream");
  for (const text of ["One", "Two"]) {
    scratch.write("edits/snippets/sign.md", text);
    scratch.cuebook(["import", "edits"]);
    await expectHeard("letter://Li");
  }
  await stream.body.cancel();
});

test("a listener gets only what it asked for, until it cancels", async ({ scratch }) => {
  scratch.author(FILES);
  const raw = await connectRaw(scratch, "stdio", MODERN);
  const listen = async (uri) => {
    const request = raw.message("subscriptions/listen", {
      notifications: { resourceSubscriptions: [uri] },
    });
    expect((await raw.ask(request)).method).toBe("notifications/subscriptions/acknowledged");
    return request.id;
  };
  const expectUpdate = async (uri, id, text) => {
    scratch.cuebook(["set", uri], text);
    const params = { uri, _meta: { "io.modelcontextprotocol/subscriptionId": id } };
    expect(await raw.next()).toMatchObject({ method: "notifications/resources/updated", params });
  };
  const [status, marker] = [await listen("t://status"), await listen(MARKER)];
  scratch.author({ "prompts/new.md": "Changes a list" });
  await expectUpdate("t://status", status, "Red");
  raw.tell({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: status } });
  expect(await raw.request("tools/list")).toHaveProperty("result.tools");
  scratch.cuebook(["set", "t://status"], "Amber");
  await expectUpdate(MARKER, marker, "One");
  await expectUpdate(MARKER, marker, "Two");
});
