import { expect } from "vitest";
import { until } from "../support/scratch.js";
import { test } from "../support/test.js";
import { KEY, Studio } from "../support/window.js";
import { addModel, startProvider } from "./provider.js";

const EXAMPLES = "checks:\n- {name: Short, values: {who: Al}}\n- {name: Long, values: {who: Bea}}";
const prompt = (word) => ({
  "workspace.yaml": "name: test",
  "prompts/hi.md": `---\narguments: [who]\n${EXAMPLES}\n---\n${word} {{ who }}`,
});

async function openRun(scratch, provider, { name = "small", variable, env } = {}) {
  scratch.author(prompt("Greet"));
  const studio = await Studio.open(scratch, { env });
  await studio.fill("who", "Ann", ".aside");
  await studio.click("Run");
  await studio.shows("No model is set up");
  await addModel(studio, provider, name, variable);
  return studio;
}

test("a run streams as text, and a follow-up repeats what was first sent", async ({ scratch }) => {
  const provider = await startProvider(scratch);
  const { host, requests } = provider;
  const studio = await openRun(scratch, provider, {
    name: "a-maker/a-small-model-with-a-rather-long-name",
  });
  await studio.control(`Run on ${host}`);
  expect(requests).toEqual([]);

  await studio.click(`Run on ${host}`);
  const { reply } = await until(() => requests[0], "the request");
  reply.say("<b>Hello</b>");
  await studio.shows("<b>Hello</b>", ".answer");
  reply.say(" Ann").finish();
  await studio.shows("tokens: 12 in, 5 out", ".answer");

  scratch.author(prompt("Dismiss"));
  await studio.shows("Dismiss", ".editor");
  await studio.fill("Follow-up", "Louder");
  await studio.press(KEY.enter);
  (await until(() => requests[1], "the follow-up")).reply.say("HELLO").finish();
  await studio.shows("HELLO", ".answer");
  expect(requests[1].turns).toEqual([
    ["user", "Greet Ann"],
    ["assistant", "<b>Hello</b> Ann"],
    ["user", "Louder"],
  ]);

  await studio.resize(1000, 700);
  const overflow = () => {
    const parts = [...document.querySelectorAll(".aside, .preview-tabs")];
    return parts.map((part) => part.scrollWidth - part.clientWidth);
  };
  await expect.poll(() => studio.evaluate(overflow)).toEqual([0, 0]);
});

test("a stopped or cut reply keeps its text, and leaving hangs up", async ({ scratch }) => {
  const provider = await startProvider(scratch, (reply) => reply.say(`Part ${requests.length}`));
  const { host, requests } = provider;
  const studio = await openRun(scratch, provider);
  await studio.click(`Run on ${host}`);
  await studio.shows("Part 1", ".answer");
  await studio.click("Stop");
  await studio.shows("Stopped", ".answer");
  await studio.shows("Part 1", ".answer");
  await until(() => requests[0].closed, "the hang-up");

  await studio.click(`Run on ${host}`);
  await studio.shows("Part 2", ".answer");
  requests[1].reply.cut();
  await studio.find(".answer [role=alert]");
  await studio.shows("Part 2", ".answer");

  await studio.click(`Run on ${host}`);
  await studio.shows("Part 3", ".answer");
  expect(requests[2].closed).toBe(false);
  await studio.click("Model's view");
  await until(() => requests[2].closed, "the hang-up on leaving");
});

test("a key reaches the provider and never the window", async ({ scratch }) => {
  const key = "made-up-key-4471";
  const provider = await startProvider(scratch, (reply) => reply.refuse(401, `Bad key ${key}`));
  const studio = await openRun(scratch, provider, {
    variable: "MODEL_KEY",
    env: { MODEL_KEY: key },
  });
  await studio.click(`Run on ${provider.host}`);
  await studio.shows("refused the key", ".answer");
  expect(provider.requests[0].key).toBe(`Bearer ${key}`);
  expect(await studio.text()).not.toContain(key);
  const listed = await studio.evaluate(() =>
    __TAURI_INTERNALS__.invoke("call", { name: "list_models", args: {} }),
  );
  expect(listed[0].key).toEqual({ type: "variable", name: "MODEL_KEY" });
  expect(JSON.stringify(listed)).not.toContain(key);

  await studio.click("Settings");
  await studio.click("small");
  await studio.click("Remove the model");
  await studio.shows("No model is set up");
});

test("two models, then held and draft, run over the saved examples", async ({ scratch }) => {
  const provider = await startProvider(scratch, (reply, { model, last }) =>
    reply.say(`${model}: ${last}`).finish(),
  );
  const studio = await openRun(scratch, provider);
  const compare = async () => {
    await studio.click("Side by side");
    await studio.shows("2 saved examples");
    await studio.click(`Run on ${provider.host}`, "[role=dialog]");
    const done = async () => (await studio.text(".sides .answer")).match(/5 out/g)?.length === 4;
    await until(done, "four answers");
    const answers = await studio.text(".sides .answer .selectable");
    await studio.click("Close");
    return answers.split("\n");
  };
  await studio.control("Side by side");
  await studio.click("Settings");
  await addModel(studio, provider, "large");
  await studio.shows("This computer");
  await studio.click("Cancel");
  expect(await compare()).toEqual([
    "large: Greet Al",
    "small: Greet Al",
    "large: Greet Bea",
    "small: Greet Bea",
  ]);

  await studio.click("Live");
  await studio.click("Held");
  await studio.shows("Revision 1 is held", ".status-bar");
  scratch.author(prompt("Thank"));
  await studio.shows("Thank", ".editor");
  expect(await compare()).toEqual([
    "large: Greet Al",
    "large: Thank Al",
    "large: Greet Bea",
    "large: Thank Bea",
  ]);
});
