import { once } from "node:events";
import { request } from "node:http";
import { expect } from "vitest";
import { MODERN } from "../support/clients.js";
import { listenOnLoopback, TOKEN } from "../support/scratch.js";
import { test } from "../support/test.js";
import { RawHttp } from "./connect.js";

const bearer = (token) => ({ authorization: `Bearer ${token}` });

/** The status of an `initialize`. Unlike `fetch`, `request` lets a test choose the Host header. */
async function status(url, headers) {
  const clientInfo = { name: "guard", version: "1" };
  const params = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo };
  const accept = "application/json, text/event-stream";
  const sent = request(url, {
    method: "POST",
    headers: { "content-type": "application/json", accept, ...headers },
  });
  sent.end(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params }));
  const [response] = await once(sent, "response");
  return response.resume().statusCode;
}

async function serve(scratch, ...flags) {
  scratch.author({ "prompts/p.md": "Text" });
  return scratch.serveHttp(...flags);
}

test("every method needs the token", async ({ scratch }) => {
  const { url } = await serve(scratch);
  expect(await status(url, bearer(TOKEN))).toBe(200);
  for (const headers of [
    {},
    bearer(""),
    bearer(`${TOKEN}x`),
    bearer(TOKEN.slice(0, -1)),
    { authorization: TOKEN },
  ]) {
    expect(await status(url, headers)).toBe(401);
  }
  for (const method of ["GET", "DELETE"]) {
    const response = await fetch(url, { method });
    expect([response.status, response.headers.get("www-authenticate")]).toEqual([401, "Bearer"]);
  }
});

test.for([[[]], [["--no-auth"]]])(
  "Host and Origin must be its own %j",
  async ([flags], { scratch }) => {
    const { url } = await serve(scratch, ...flags);
    const { port, origin } = new URL(url);
    const sending = (headers) =>
      status(url, { ...(flags.length ? {} : bearer(TOKEN)), ...headers });
    expect(await sending({ origin })).toBe(200);
    expect(await sending({ host: `localhost:${port}`, origin: `http://localhost:${port}` })).toBe(
      200,
    );
    for (const host of ["other.test", `localhost.other.test:${port}`]) {
      expect(await sending({ host }), host).toBe(403);
    }
    for (const origin of ["http://other.test", "null", "http://localhost:1", "http://localhost"]) {
      expect(await sending({ origin }), origin).toBe(403);
    }
  },
);

test("--host admits one more name", async ({ scratch }) => {
  const { url } = await serve(scratch, "--host", "team.test");
  const sending = (host) => status(url, { ...bearer(TOKEN), host, origin: `https://${host}` });
  expect([await sending("team.test"), await sending("other.test")]).toEqual([200, 403]);
});

test("a rotated token works at once, and ends the old one", async ({ scratch }) => {
  delete scratch.env.CUEBOOK_TOKEN;
  const { url } = await serve(scratch);
  const old = scratch.cuebook(["token"]).trim();
  expect(await status(url, bearer(old))).toBe(200);
  const fresh = scratch.cuebook(["token", "--rotate"]).trim();
  expect(await status(url, bearer(fresh))).toBe(200);
  expect(await status(url, bearer(old))).toBe(401);
});

test("DELETE ends a session", async ({ scratch }) => {
  const raw = new RawHttp((await serve(scratch)).url);
  await raw.initialize("2025-11-25");
  const headers = { ...bearer(TOKEN), "mcp-session-id": raw.session };
  expect((await fetch(raw.url, { method: "DELETE", headers })).status).toBe(204);
  expect((await raw.tell(raw.message("ping"))).status).toBe(404);
});

test("a taken port is named", async ({ scratch }) => {
  scratch.author({ "prompts/p.md": "Text" });
  const other = await listenOnLoopback();
  scratch.defer(() => other.close());
  const { port } = other.address();
  expect(scratch.run(["serve", "--http", `${port}`])).toMatchObject({
    status: 1,
    stderr: `cuebook: Port ${port} is taken by another program\n`,
  });
});

test.for([
  [["0.0.0.0:PORT"], "open to other computers"],
  [["0.0.0.0:PORT", "--no-auth"], "--no-auth works only on a loopback address"],
  [["PORT", "--no-auth", "--host", "team.test"], "without --host"],
])("--http %j is refused before binding", async ([flags, refusal], { scratch }) => {
  scratch.author({ "prompts/p.md": "Text" });
  // The test holds the port, so an attempt to bind would fail, and with another message.
  const holder = await listenOnLoopback();
  scratch.defer(() => holder.close());
  const args = flags.map((flag) => flag.replace("PORT", holder.address().port));
  expect(scratch.run(["serve", "--http", ...args])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(refusal),
  });
});

test("stopping answers a listener, and exits cleanly", async ({ scratch }) => {
  const { url, child } = await serve(scratch);
  const raw = Object.assign(new RawHttp(url), { version: MODERN });
  const listen = raw.message("subscriptions/listen", {
    notifications: { promptsListChanged: true },
  });
  const stream = await raw.tell(listen);
  const exited = once(child, "exit");
  child.kill("SIGTERM");
  expect(await stream.text()).toContain(`"id":${listen.id},"result"`);
  expect(await exited).toEqual([0, null]);
});
