import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { WAYS } from "../support/clients.js";
import { TOKEN, until } from "../support/scratch.js";
import { test } from "../support/test.js";
import { connect } from "./connect.js";

const VALUE = "private-value";

test.for(WAYS)(
  "$transport, $era: the log holds nothing that a client filled in",
  async (way, { scratch }) => {
    scratch.env.CUEBOOK_HOME = scratch.path("own");
    scratch.importSample("tour");
    scratch.author({
      "prompts/fails.md": "---\narguments: [{name: a}]\n---\n{{ a | int }}",
      "prompts/embeds.md":
        "---\narguments: [{name: a}]\n---\n<!-- user resource: articles://{{ a }} -->",
    });
    const subscribe = [`data://hello/${VALUE}`];
    const agent = await connect(scratch, {
      ...way,
      name: "logged-agent",
      flags: ["--tools"],
      subscribe,
    });
    const call = (name, input) => agent.client.callTool({ name, arguments: input });
    await agent.render("explain", { topic: VALUE });
    await agent.read(`data://hello/${VALUE}`);
    await call("search", { query: VALUE });
    await call("get_prompt", { name: "explain", arguments: { topic: VALUE, example: VALUE } });
    for (const attempt of [
      () => agent.render("explain", { topic: "a", words: VALUE }),
      () => agent.render("explain", { topic: "a", level: VALUE }),
      () => agent.render("fails", { a: VALUE }),
      () => agent.render("embeds", { a: VALUE }),
      () => agent.read(`articles://${VALUE}`),
      () => agent.read(`notes://${VALUE}.md`),
    ]) {
      await expect(attempt()).rejects.toThrow();
    }
    await call("read_resource", { uri: `nope://${VALUE}` });

    // The bytes of the database and its journal, so that no table or freed page is overlooked.
    const folder = scratch.env.CUEBOOK_HOME;
    const log = () =>
      readdirSync(folder)
        .filter((name) => name.startsWith("activity."))
        .map((name) => readFileSync(join(folder, name), "utf8"))
        .join("");
    await until(() => log().includes("tools/call read_resource"));
    const found = (words) => words.filter((word) => log().includes(word));
    const recorded = ["logged-agent", "prompts/get", "resources/read", "is not a number"];
    expect(found(recorded)).toEqual(recorded);
    expect(found([VALUE, TOKEN])).toEqual([]);
  },
);
