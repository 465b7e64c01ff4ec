import { expect } from "vitest";
import { Agent, WAYS } from "../support/clients.js";
import { freePort, listenOnLoopback } from "../support/scratch.js";
import { test } from "../support/test.js";
import { KEY, Studio } from "../support/window.js";

const NOTES = "docs://notes";

test("what is typed reaches clients connected in all four ways, and survives a kill", async ({
  scratch,
}) => {
  scratch.author({
    "resources/notes.yaml": `uri: ${NOTES}\ntitle: Notes\ntext: First`,
    "resources/other.yaml": "uri: docs://other\ntitle: Other\ntext: Untouched",
  });
  const port = await freePort();
  let studio = await Studio.open(scratch, { port });
  const connect = async () => {
    const options = { url: await studio.url(), subscribe: [NOTES, "docs://other"] };
    return Promise.all(WAYS.map((way) => Agent.connect(scratch, { ...way, ...options })));
  };
  let agents = await connect();
  await studio.shows("4 agents connected");

  await studio.click("New prompt");
  await studio.focusIsOn("Title");
  await studio.type("Greet someone");
  await studio.click("Add an argument");
  await studio.focusIsOn("Argument name");
  await studio.type("who");
  await studio.click("Message 1");
  await studio.type("你好, {{ who }}!");
  await studio.saved();
  for (const agent of agents) {
    expect(await agent.hears("prompts")).toEqual(["prompts"]);
    expect(await agent.promptNames()).toEqual(["greet-someone"]);
    expect(await agent.render("greet-someone", { who: "Li" })).toEqual(["user: 你好, Li!"]);
  }

  await studio.fill("who", "Li", "aside");
  await studio.shows("Li", "aside mark");
  await studio.click("JSON");
  await studio.shows("你好, Li!", ".wire");
  const onTheWire = await agents[0].client.getPrompt({
    name: "greet-someone",
    arguments: { who: "Li" },
  });
  expect(JSON.parse(await studio.text(".wire"))).toEqual(onTheWire);

  await studio.openItem("Notes");
  await studio.fill("Content", "Second, by typing", ".editor");
  await studio.saved();
  for (const agent of agents) {
    expect(await agent.hears(NOTES)).toEqual([NOTES]);
    expect(await agent.read(NOTES)).toBe("Second, by typing");
  }

  await studio.openItem("Greet someone");
  await studio.click("Message 1");
  await studio.press(KEY.control, KEY.home);
  await studio.type("{% if who %}");
  await studio.shows("Agents keep revision 1", ".status-bar");
  await studio.shows("This “if” is never closed", ".card");
  await studio.saved();
  await studio.click("Source");
  await studio.shows("{% if who %}", ".cm-lintRange-error");
  const lastGood = (await agents[0].render("greet-someone", { who: "Li" }))[0];
  expect(lastGood).toMatch(/^user: \{?你好, Li!$/);

  await studio.kill();
  studio = await Studio.open(scratch, { port });
  await studio.shows("{% if who %}你好, {{ who }}!", ".card");
  await studio.shows("Agents keep revision 1", ".status-bar");
  agents = await connect();
  for (const agent of agents) {
    expect(await agent.render("greet-someone", { who: "Li" })).toEqual([lastGood]);
    expect(await agent.read(NOTES)).toBe("Second, by typing");
  }
});

test("a first launch opens the sample at a prompt with arguments", async ({ scratch }) => {
  const studio = await Studio.open(scratch, { args: [] });
  await studio.shows("Review this code with a focus on correctness", "aside");
  await studio.choose("focus", "security", "aside");
  await studio.shows("trust boundary", "aside");
});

test("a taken port is reported, and the studio works", async ({ scratch }) => {
  scratch.author({ "prompts/a.md": "Hello" });
  const squatter = await listenOnLoopback();
  scratch.defer(() => squatter.close());
  const studio = await Studio.open(scratch, { port: squatter.address().port });
  await studio.shows("is taken by another program", ".status-bar");
  await studio.shows("Hello", "aside");

  await studio.click("Agents");
  await studio.fill("Port", `${await freePort()}\n`);
  const agent = await Agent.connect(scratch, {
    transport: "http",
    era: "modern",
    url: await studio.url(),
  });
  expect(await agent.promptNames()).toEqual(["a"]);
});

test("a file that is not a workspace is named, and another can be chosen", async ({ scratch }) => {
  const studio = await Studio.open(scratch, { args: [scratch.write("notes.txt", "Some notes")] });
  await studio.shows("notes.txt: It is not a Cuebook workspace");
  await studio.click("Choose a workspace");
  await studio.click("Sample: a tour of every kind");
  await studio.shows("User profile", "[role=tree]");
});

test("a name commits when its field is left, and a duplicate waits", async ({ scratch }) => {
  scratch.author({ "prompts/a.md": "A", "prompts/b.md": "B" });
  const studio = await Studio.open(scratch);
  const agent = await Agent.connect(scratch, WAYS[0]);
  await studio.fill("Name", "b");
  await studio.shows("Editing…", ".status-bar");
  await studio.press(KEY.tab);
  await studio.shows("The name “b” is already taken", ".item-header");
  await studio.saved();
  expect(await agent.promptNames()).toEqual(["a", "b"]);

  await studio.fill("Name", "c\n");
  await agent.hears("prompts");
  expect(await agent.promptNames()).toEqual(["b", "c"]);
});
