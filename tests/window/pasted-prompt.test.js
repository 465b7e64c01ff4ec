import { expect } from "vitest";
import { Agent, WAYS } from "../support/clients.js";
import { test } from "../support/test.js";
import { KEY, Studio } from "../support/window.js";

const PASTED = `Acme support, for Acme users, not Acmeists.

Offer a refund, and say that it takes five working days to reach the card that paid for the order at Acme.

Be friendly`;

async function open(scratch, text, header = "") {
  scratch.author({ "prompts/reply.md": `---\narguments: [${header}]\n---\n${text}` });
  const studio = await Studio.open(scratch);
  await studio.click("Message 1");
  const agent = await Agent.connect(scratch, WAYS[1]);
  const served = (values) =>
    expect.poll(async () => (await agent.render("reply", values))[0].replace("user: ", ""));
  return { studio, served };
}

async function insert(studio, button, field, name) {
  await studio.click(button);
  await studio.focusIsOn(field);
  await studio.press(KEY.control, "a");
  await studio.type(`${name}\n`);
  await studio.focusIsOn("Message 1");
}

async function selectSecondParagraph(studio) {
  await studio.evaluate(() =>
    getSelection().selectAllChildren(document.querySelectorAll(".cm-line")[2]),
  );
}

test("plain text becomes a template that renders as it was written", async ({ scratch }) => {
  const { studio, served } = await open(scratch, PASTED);
  await selectSecondParagraph(studio);
  await insert(studio, "Condition", "If", "refund");
  await served({ refund: "no" }).toBe(PASTED.replace(/Offer.*\n\n/, ""));
  await served({ refund: "yes" }).toBe(PASTED);

  await studio.press(KEY.control, KEY.home);
  await studio.press(KEY.control, KEY.shift, KEY.right);
  await insert(studio, "Argument", "Argument", "product name");
  await served({ refund: "yes", product_name: "Zed" }).toBe(PASTED.replace(/Acme\b/g, "Zed"));

  // The list of known names is open as this one is entered.
  await studio.press(KEY.control, KEY.end);
  await studio.press(KEY.control, KEY.shift, KEY.left);
  await insert(studio, "Argument", "Argument", "name");
  await served({ name: "brief" }).toMatch(/Be brief$/);
});

test("a deleted end is put back, and required arguments go first", async ({ scratch }) => {
  const { studio, served } = await open(
    scratch,
    "{{ text }}{% if loud %}!{% endif %}.",
    "{name: loud}, {name: text, required: true}",
  );
  await studio.shows("end", ".pill");
  await studio.press(KEY.control, KEY.end);
  await studio.press(KEY.left);
  await studio.press(KEY.backspace);
  await studio.type("!");
  await studio.click("Add its end");
  await served({ text: "Hi", loud: "yes" }).toBe("Hi!!.");
  await served({ text: "Hi" }).toBe("Hi.");

  await studio.click("Put the required first");
  await expect.poll(() => scratch.cuebook(["list"])).toContain("reply <text> [loud]");
});

test("a text that an agent used, or that was cut, stays in the history", async ({ scratch }) => {
  const { studio, served } = await open(scratch, PASTED);
  const add = async (text) => {
    await studio.press(KEY.control, KEY.end);
    await studio.type(text);
    await studio.saved();
  };
  await add(" used");
  await served({}).toMatch(/used$/);
  await studio.shows("Last fetched by", ".status-bar");
  await add(" folded");
  await add(" whole");
  await selectSecondParagraph(studio);
  await studio.press(KEY.backspace);
  await studio.saved();

  await studio.click("History");
  await studio.shows("Revision 4", ".revisions");
  expect(await studio.text(".revisions")).not.toContain("Revision 5");
});

test("another tool's braces stay text beside new arguments", async ({ scratch }) => {
  const { studio, served } = await open(scratch, "Acme says: Hi {{first}}, bye {{first}}");
  await studio.click("Keep as text", ".finding");
  await served({}).toBe("Acme says: Hi {{first}}, bye {{first}}");
  expect(await studio.text(".cm-line")).toMatch(/^Acme says: Hi.?as written/s);
});

test("an argument and a condition work inside text that is kept as written", async ({
  scratch,
}) => {
  const { studio, served } = await open(
    scratch,
    "{% raw %}{{a}}\n\nMaybe\n\nBye {{b}} Acme{% endraw %}",
  );
  await studio.shows("as written", ".pill");
  await selectSecondParagraph(studio);
  await insert(studio, "Condition", "If", "maybe");
  await studio.press(KEY.control, KEY.end);
  await studio.press(KEY.left);
  for (const _ of "Acme") await studio.press(KEY.shift, KEY.left);
  await insert(studio, "Argument", "Argument", "who");
  await served({ who: "Zed", maybe: "no" }).toMatch(/^{{a}}\n+Bye {{b}} Zed$/);
  await served({ who: "Zed", maybe: "yes" }).toBe("{{a}}\n\nMaybe\n\nBye {{b}} Zed");
});

test("the white space around a selection stays when it becomes an argument", async ({
  scratch,
}) => {
  const { studio, served } = await open(scratch, "- one\n- two");
  await studio.press(KEY.control, KEY.home);
  await studio.press(KEY.right);
  await studio.press(KEY.shift, KEY.end);
  await studio.press(KEY.shift, KEY.right);
  await insert(studio, "Argument", "Argument", "first");
  await served({ first: "uno" }).toBe("- uno\n- two");
});
