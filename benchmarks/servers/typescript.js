// The content on the official TypeScript SDK. It uses the low-level `Server`, the SDK's fastest
// form: `McpServer` would register every item again for each stateless HTTP request.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createMcpHandler, Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const [file, port] = process.argv.slice(2);
const content = JSON.parse(readFileSync(file, "utf8"));
const prompts = new Map(content.prompts.map((prompt) => [prompt.name, prompt]));
const resources = new Map(content.resources.map((resource) => [resource.uri, resource]));

function newServer() {
  const server = new Server(
    { name: "typescript", version: "1" },
    { capabilities: { prompts: {}, resources: {} } },
  );
  server.setRequestHandler("prompts/list", () => ({
    prompts: content.prompts.map(({ name, description }) => ({
      name,
      description,
      arguments: content.arguments,
    })),
  }));
  server.setRequestHandler(
    "prompts/get",
    ({
      params: {
        name,
        arguments: { code, focus },
      },
    }) => {
      const { description, opening } = prompts.get(name);
      const text = `${opening} ${focus}.${focus === "security" ? content.conditional : ""}\n${code}`;
      return { description, messages: [{ role: "user", content: { type: "text", text } }] };
    },
  );
  server.setRequestHandler("resources/read", ({ params: { uri } }) => ({
    contents: [{ uri, mimeType: "text/plain", text: resources.get(uri).text }],
  }));
  return server;
}

if (port) {
  const { toNodeHandler } = await import("@modelcontextprotocol/node");
  createServer(toNodeHandler(createMcpHandler(newServer))).listen(Number(port), "127.0.0.1");
} else {
  serveStdio(newServer);
}
