// The official TypeScript client, connected in each of the four ways.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { CUEBOOK, TOKEN, until } from "./scratch.js";

export const MODERN = "2026-07-28";
export const WAYS = ["stdio", "http"].flatMap((transport) =>
  ["legacy", "modern"].map((era) => ({ transport, era })),
);

export class Agent {
  /** Notifications so far: `prompts`, `resources`, or the URI that was updated. */
  heard = [];

  /** `url` is for HTTP, and `flags` for stdio. Listens for list changes, and to `subscribe`. */
  static async connect(
    scratch,
    { transport, era, url, flags = [], subscribe = [], name = `${transport}-${era}` },
  ) {
    const agent = new Agent();
    const client = new Client(
      { name, version: "1" },
      { versionNegotiation: { mode: era === "modern" ? { pin: MODERN } : "legacy" } },
    );
    agent.client = client;
    client.setNotificationHandler("notifications/prompts/list_changed", () =>
      agent.heard.push("prompts"),
    );
    client.setNotificationHandler("notifications/resources/list_changed", () =>
      agent.heard.push("resources"),
    );
    client.setNotificationHandler("notifications/resources/updated", ({ params }) =>
      agent.heard.push(params.uri),
    );

    let streaming = false;
    const watchingFetch = async (input, init) => {
      const response = await fetch(input, init);
      streaming ||= init?.method === "GET" && response.ok;
      return response;
    };
    await client.connect(
      transport === "stdio"
        ? new StdioClientTransport({
            command: CUEBOOK,
            args: ["-w", scratch.workspace, "serve", ...flags],
            env: scratch.env,
          })
        : new StreamableHTTPClientTransport(new URL(url), {
            fetch: watchingFetch,
            requestInit: { headers: { Authorization: `Bearer ${TOKEN}` } },
          }),
    );
    scratch.defer(() => client.close());

    if (era === "modern") {
      await client.listen({
        promptsListChanged: true,
        resourcesListChanged: true,
        resourceSubscriptions: subscribe,
      });
    } else {
      for (const uri of subscribe) await client.subscribeResource({ uri });
      if (transport === "http") await until(() => streaming, "the notification stream");
    }
    return agent;
  }

  /** Waits for this notification. Gives the distinct ones since the last call, sorted. */
  async hears(notification) {
    await until(() => this.heard.includes(notification), `“${notification}”`);
    return [...new Set(this.heard.splice(0))].sort();
  }

  async read(uri) {
    return (await this.client.readResource({ uri })).contents[0].text;
  }

  async promptNames() {
    return (await this.client.listPrompts()).prompts.map(({ name }) => name);
  }

  /** Each message as `role: text`, with an embedded resource as its text. */
  async render(name, values = {}) {
    const { messages } = await this.client.getPrompt({ name, arguments: values });
    return messages.map(
      ({ role, content }) => `${role}: ${content.text ?? content.resource?.text ?? content.type}`,
    );
  }
}
