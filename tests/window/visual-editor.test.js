import { expect } from "vitest";
import { Agent, WAYS } from "../support/clients.js";
import { test } from "../support/test.js";
import { KEY, Studio } from "../support/window.js";

const card = (number) => `.card[aria-label="Message ${number}"]`;

async function open(scratch, files) {
  scratch.author(files);
  const studio = await Studio.open(scratch);
  await studio.find(".cm-content");
  return [studio, await Agent.connect(scratch, WAYS[1])];
}

async function source(studio) {
  await studio.saved();
  await studio.press(KEY.control, "e");
  await expect.poll(() => studio.text(".cm-content .pill")).toBe("");
  const text = await studio.evaluate(() =>
    [...document.querySelectorAll(".cm-content")].map((content) =>
      [...content.children].map((line) => line.textContent).join("\n"),
    ),
  );
  await studio.press(KEY.control, "e");
  return text;
}

test("a conditional prompt is built without syntax, held, released and restored", async ({
  scratch,
}) => {
  const [studio, agent] = await open(scratch, {
    "resources/policy.yaml": "uri: docs://policy\ntitle: House policy\ntext: Be kind.",
  });
  const served = async (values) => {
    await studio.saved();
    return agent.render("reply", values);
  };

  await studio.click("New prompt");
  await studio.focusIsOn("Title");
  await studio.type("Reply");
  await studio.click("Message 1");
  await studio.type("Answer ");
  await studio.click("Argument");
  await studio.focusIsOn("Argument");
  await studio.type("question\n");
  await studio.focusIsOn("Message 1");
  await studio.type(".");
  await studio.click("Condition");
  await studio.fill("If", "urgent");
  await studio.click("Insert");
  await studio.focusIsOn("Message 1");
  await studio.type(" Hurry.");

  await studio.click("Resource", ".add-message");
  await studio.click("Pick");
  await studio.click("House policy");
  await studio.click("Text", ".add-message");
  await studio.focusIsOn("Message 3");
  await studio.type("Gladly");
  await studio.click("User", card(3));
  const first = ["user: Answer why. Hurry.", "user: Be kind.", "assistant: Gladly"];
  expect(await served({ question: "why", urgent: "yes" })).toEqual(first);
  expect((await served({ question: "why", urgent: "false" }))[0]).toBe("user: Answer why.");

  const values = { question: "why", urgent: "yes" };
  await studio.click("Live");
  await studio.click("Held");
  await studio.shows("Revision 1 is held", ".status-bar");
  await studio.fill("Message 3", "Of course");
  await studio.shows("there are changes to release", ".status-bar");
  scratch.cuebook(["set", "docs://policy"], "Be brief.");
  expect(await served(values)).toEqual(first);

  await studio.click("Release…");
  await studio.shows("Of course", "[role=dialog]");
  await studio.shows("Be brief.", "[role=dialog]");
  await studio.fill("Note", "Politer\n");
  await expect
    .poll(() => served(values))
    .toEqual([first[0], "user: Be brief.", "assistant: Of course"]);

  await studio.click("History");
  await studio.shows("Politer", ".revisions");
  await studio.click("Restore revision 1");
  await studio.shows("Restored", ".revisions");
  expect((await served(values))[2]).toBe("assistant: Of course");
  await studio.click("Held");
  await studio.click("Live");
  await expect.poll(() => served(values)).toEqual([first[0], "user: Be brief.", first[2]]);

  await studio.click("Live");
  await studio.click("Hidden");
  await expect.poll(() => agent.promptNames()).toEqual([]);
});

test("pills are inserted by typing, edited in a form, and renamed with their argument", async ({
  scratch,
}) => {
  const [studio] = await open(scratch, {
    "prompts/p.md":
      "---\narguments:\n  - {name: focus, choices: [bugs, style]}\n---\n{%if focus=='bugs'%}A{% endif %} ",
  });
  expect(await source(studio)).toEqual([
    expect.stringContaining("{%if focus=='bugs'%}A{% endif %}"),
  ]);

  await studio.click("if focus is bugs");
  await studio.choose("Test", "is not");
  await studio.click("With an “else” part");
  await studio.click("Apply");
  await studio.focusIsOn("Message 1");
  await studio.press(KEY.control, KEY.end);
  await studio.type("{{fo");
  await studio.click("focus", ".cm-tooltip");
  await studio.shows("focus", ".pill.tone-accent");
  await studio.type(" {{ tone }}");
  await studio.click("Make it an argument");
  await studio.find(".arguments tr:nth-child(2)");
  await studio.fill("Argument name", "concern\n");
  await studio.shows("concern", ".pill.tone-accent");
  expect((await source(studio))[0]).toMatch(
    /^\{% if concern != "bugs" %\}A\{% else %\}\{% endif %\} ?\{\{ concern \}\} \{\{ tone \}\}$/,
  );
});

test("selected text becomes an argument or a snippet, and pasted braces stay text", async ({
  scratch,
}) => {
  const [studio, agent] = await open(scratch, { "prompts/p.md": "Write in French\nBe brief." });
  await studio.click("Message 1");
  await studio.press(KEY.control, KEY.end);
  await studio.press(KEY.shift, KEY.home);
  await studio.click("Snippet");
  await studio.focusIsOn("Snippet");
  await studio.type("brevity\n");
  await studio.shows("brevity", "[role=tree]");
  await studio.focusIsOn("Message 1");
  await studio.press(KEY.control, KEY.home);
  await studio.press(KEY.end);
  await studio.press(KEY.control, KEY.shift, KEY.left);
  await studio.click("Argument");
  await studio.focusIsOn("Argument");
  await studio.type("language\n");
  await studio.focusIsOn("Message 1");

  // WebDriver cannot fill the clipboard, so the paste is a synthetic event.
  const code = '<p style={{ color: "red" }}>{{ x }}</p>';
  await studio.press(KEY.control, KEY.end);
  await studio.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.activeElement.dispatchEvent(
      new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
    );
  }, code);
  await studio.click("Keep all pasted braces as text");
  await studio.shows("as written", ".pill");
  await studio.saved();
  expect(await agent.render("p")).toEqual([`user: Write in French\nBe brief.${code}`]);
  expect((await agent.render("p", { language: "Dutch" }))[0]).toContain("Write in Dutch");

  await studio.clickAt(await studio.find("aside .included"));
  await studio.shows("Used by", ".editor");
});

test("messages reorder by drag and by keyboard, and undo covers structure and text", async ({
  scratch,
}) => {
  const [studio, agent] = await open(scratch, {
    "prompts/p.md": "one\n<!-- user -->\ntwo\n<!-- user -->\nthree",
  });
  const order = () =>
    expect.poll(async () => (await agent.render("p")).join().replaceAll("user: ", ""));

  const grip = (number) => studio.find(`${card(number)} .grip`);
  const drop = await studio.drag(await grip(1), await grip(3));
  await drop();
  await order().toBe("two,three,one");
  await studio.focusIsOn("Message 3");
  await studio.press(KEY.alt, KEY.up);
  await order().toBe("two,one,three");
  await studio.focusIsOn("Message 2");
  await studio.type("!");
  await studio.click("Message actions", card(1));
  await studio.click("Delete");
  await order().toBe("one!,three");

  for (const expected of ["two,one!,three", "two,one,three", "two,three,one"]) {
    await studio.press(KEY.control, "z");
    await order().toBe(expected);
  }
  await studio.press(KEY.control, KEY.shift, "z");
  await order().toBe("two,one,three");

  await studio.clickAt(await studio.find("aside .message:nth-child(3) [data-piece]"));
  await studio.focusIsOn("Message 3");
});

test("an outside edit leaves the caret alone, and a clash keeps both versions", async ({
  scratch,
}) => {
  const [studio, agent] = await open(scratch, {
    "resources/r.yaml": "uri: a://r\ntext: 'top [] end'",
  });
  await studio.click("Content", ".editor");
  await studio.press(KEY.home);
  for (const _ of "top [") await studio.press(KEY.right);
  scratch.cuebook(["set", "a://r"], "a new top [] and a new end");
  await studio.shows("a new end", ".cm-content");
  await studio.type("here");
  await expect.poll(() => agent.read("a://r")).toBe("a new top [here] and a new end");

  // WebDriver has no input method, so a synthetic composition stands for one. It holds the save back.
  const compose = (type) =>
    studio.evaluate((type) => dispatchEvent(new CompositionEvent(type)), type);
  await compose("compositionstart");
  await studio.type(" zhong");
  await studio.evaluate(() => new Promise((done) => setTimeout(done, 2500)));
  expect(await agent.read("a://r")).not.toContain("zhong");
  scratch.cuebook(["set", "a://r"], "theirs");
  await compose("compositionend");

  await studio.shows("edited in two places at once");
  expect(await agent.read("a://r")).toContain("[here zhong]");
  await studio.click("Compare", ".item-header");
  await studio.click("Use the other version");
  await expect.poll(() => agent.read("a://r")).toBe("theirs");
});
