// An OpenAI-compatible server on loopback, which replies as a test tells it to.
import { once } from "node:events";
import { createServer } from "node:http";

class Reply {
  constructor(response) {
    this.response = response;
  }

  #frame(frame) {
    if (!this.response.headersSent)
      this.response.writeHead(200, { "content-type": "text/event-stream" });
    this.response.write(`data: ${JSON.stringify(frame)}\n\n`);
  }

  say(content) {
    this.#frame({ choices: [{ index: 0, delta: { content } }] });
    return this;
  }

  finish() {
    this.#frame({ choices: [{ index: 0, delta: {}, finish_reason: "stop" }] });
    this.#frame({ choices: [], usage: { prompt_tokens: 12, completion_tokens: 5 } });
    this.response.end("data: [DONE]\n\n");
  }

  cut() {
    this.response.end();
  }

  refuse(status, message) {
    this.response.writeHead(status, { "content-type": "application/json" });
    this.response.end(JSON.stringify({ error: { message } }));
  }
}

/** `answer(reply, request)` is called for each request, and may leave the reply open. */
export async function startProvider(scratch, answer) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const { model, messages } = JSON.parse(Buffer.concat(await incoming.toArray()));
    const turns = messages.map(({ role, content }) => [role, content]);
    const reply = new Reply(response);
    const key = incoming.headers.authorization;
    const request = { model, turns, last: turns.at(-1)[1], key, reply, closed: false };
    response.on("close", () => Object.assign(request, { closed: true }));
    requests.push(request);
    answer?.(reply, request);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  scratch.defer(() => server.close().closeAllConnections());
  return { requests, host: `127.0.0.1:${server.address().port}` };
}

/** Fills in the form that “Add a model” opens. */
export async function addModel(studio, { host }, name, variable) {
  await studio.click("Add a model");
  await studio.choose("Provider", "OpenAI-compatible");
  await studio.fill("Address", `http://${host}/v1/`);
  await studio.fill("Name of the model", name);
  if (variable) {
    await studio.click("Variable");
    await studio.fill("Name of the environment variable", variable);
  }
  await studio.click("Save");
}
