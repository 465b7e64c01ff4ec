import { createInterface } from "node:readline";
import { Agent, MODERN } from "../support/clients.js";
import { CUEBOOK, TOKEN } from "../support/scratch.js";

/** The official client, on a server of its own that is started with `flags`. */
export async function connect(scratch, { flags = [], ...way }) {
  const url = way.transport === "http" ? (await scratch.serveHttp(...flags)).url : undefined;
  return Agent.connect(scratch, { ...way, flags, url });
}

const CLIENT = { name: "raw", version: "1" };

/** JSON-RPC by hand, for what the official client will not send or does not show. */
class Raw {
  #ids = 0;

  /** Opens a legacy session, and gives the result of `initialize`. */
  async initialize(protocolVersion) {
    const params = { protocolVersion, capabilities: {}, clientInfo: CLIENT };
    const { result } = await this.request("initialize", params);
    this.version = result.protocolVersion;
    await this.tell({ jsonrpc: "2.0", method: "notifications/initialized" });
    return result;
  }

  message(method, params) {
    const _meta = {
      "io.modelcontextprotocol/protocolVersion": this.version,
      "io.modelcontextprotocol/clientCapabilities": {},
      "io.modelcontextprotocol/clientInfo": CLIENT,
    };
    const full = this.version >= MODERN ? { ...params, _meta } : params;
    return { jsonrpc: "2.0", id: ++this.#ids, method, params: full };
  }

  request(method, params) {
    return this.ask(this.message(method, params));
  }
}

const asText = (message) => (typeof message === "string" ? message : JSON.stringify(message));

export class RawStdio extends Raw {
  constructor(scratch) {
    super();
    this.child = scratch.spawn(CUEBOOK, ["-w", scratch.workspace, "serve"]);
    this.lines = createInterface({ input: this.child.stdout })[Symbol.asyncIterator]();
  }

  tell(message) {
    this.child.stdin.write(`${asText(message)}\n`);
  }

  /** The next message from the server, or `undefined` once it has exited. */
  async next() {
    const { value } = await this.lines.next();
    return value && JSON.parse(value);
  }

  ask(message) {
    this.tell(message);
    return this.next();
  }
}

export class RawHttp extends Raw {
  constructor(url) {
    super();
    this.url = url;
  }

  /** Sets `status` too. */
  async tell(message) {
    const headers = {
      authorization: `Bearer ${TOKEN}`,
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      "mcp-session-id": this.session,
      "mcp-protocol-version": this.version >= "2025-06-18" ? this.version : undefined,
      "mcp-method": message.method,
      "mcp-name": message.params?.name ?? message.params?.uri,
    };
    const response = await fetch(this.url, {
      method: "POST",
      headers: Object.entries(headers).filter(([, value]) => value),
      body: asText(message),
    });
    this.session ??= response.headers.get("mcp-session-id");
    this.status = response.status;
    return response;
  }

  async ask(message) {
    const response = await this.tell(message);
    const body = await response.text();
    if (response.headers.get("content-type") !== "text/event-stream") return JSON.parse(body);
    const replies = [...body.matchAll(/^data: ?(\{.*)$/gm)].map(([, json]) => JSON.parse(json));
    return Array.isArray(message) ? replies : replies[0];
  }
}

/** A raw client that speaks `version`; without one, it has not opened yet. */
export async function connectRaw(scratch, transport, version) {
  const raw =
    transport === "stdio" ? new RawStdio(scratch) : new RawHttp((await scratch.serveHttp()).url);
  if (version >= MODERN) raw.version = version;
  else if (version) await raw.initialize(version);
  return raw;
}
