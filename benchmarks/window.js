// The real window under Xvfb: beside an empty Tauri window, and at 200 against 10,000 items.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Agent } from "../tests/support/clients.js";
import { Scratch, STUDIO } from "../tests/support/scratch.js";
import { KEY, Studio } from "../tests/support/window.js";
import { folderFiles, generate, prose } from "./content.js";
import { against, figure, median, printTable } from "./report.js";

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const REPEATS = 15;
const IDLE_SECONDS = 10;
const REVISIONS = [50, 500];
/** How long the window keeps an answer that is no longer on show. */
const CACHED_MS = 10_000;

function family(pid) {
  const children = readdirSync(`/proc/${pid}/task`).flatMap((task) =>
    readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").split(" "),
  );
  return [pid, ...children.filter(Boolean).flatMap(family)];
}

const total = (pid, read) => family(pid).reduce((sum, member) => sum + read(member), 0);
const megabytes = (pid) =>
  Number(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8").match(/^Pss:\s+(\d+)/m)[1]) / 1024;

function cpuSeconds(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8")
    .split(") ")[1]
    .split(" ")
    .slice(11);
  return (Number(user) + Number(system)) / 100;
}

async function idlePercent(pid) {
  const before = total(pid, cpuSeconds);
  await sleep(IDLE_SECONDS * 1000);
  return ((total(pid, cpuSeconds) - before) / IDLE_SECONDS) * 100;
}

async function launch(scratch, binary) {
  const studio = await Studio.open(scratch, { binary });
  await studio.find("[contenteditable]");
  const launched = performance.now() - studio.launchedAt;
  await sleep(3000);
  return { studio, launched, memory: total(studio.pid, megabytes) };
}

/** Runs in the page: milliseconds from an action until the window shows its result. */
async function timed(action, argument, selector, text) {
  const started = performance.now();
  if (action === "type") document.execCommand("insertText", false, argument);
  else
    [...document.querySelectorAll("[role=treeitem], [role=tab], nav button, th button")]
      .find((control) => control.textContent === argument)
      .click();
  const isShown = () =>
    [...document.querySelectorAll(selector)].some((element) => element.textContent.includes(text));
  await new Promise((done) => {
    const observer = new MutationObserver(() => isShown() && done(observer.disconnect()));
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
  });
  return performance.now() - started;
}

async function repeated(measure) {
  const times = [];
  for (let n = 0; n < REPEATS; n++) {
    times.push(await measure(n));
    await sleep(500);
  }
  return median(times);
}

async function keystrokes(studio) {
  await studio.evaluate(() => document.querySelector(".cm-content").focus());
  await studio.press(KEY.control, KEY.home);
  return repeated((n) => studio.evaluate(timed, "type", "§", "aside .rendered", "§".repeat(n + 1)));
}

async function openByPalette(studio, name) {
  await studio.press(KEY.control, "k");
  await studio.focusIsOn("Search or run a command");
  await studio.type(name);
  await studio.click(name, "[role=dialog]");
  await studio.find(`.item-name[value="${name}"]`);
  await sleep(500);
}

/** The client grid and each history, fetched anew every time. */
async function views(studio) {
  const rounds = [];
  for (let round = 0; round < 3; round++) {
    await sleep(CACHED_MS);
    const times = [await studio.evaluate(timed, "click", "Clients", ".client-grid", "prompt-0")];
    times.push(await studio.evaluate(timed, "click", "Gemini CLI", ".one-agent", "prompt-0"));
    for (const count of REVISIONS) {
      await openByPalette(studio, `history-${count}`);
      times.push(await studio.evaluate(timed, "click", "History", ".diff", `Revision ${count}`));
    }
    rounds.push(times);
    await studio.click("Edit", ".editor");
  }
  const [grid, review, shortHistory, longHistory] = rounds[0].map((_, at) =>
    median(rounds.map((times) => times[at])),
  );
  return { grid, review, shortHistory, longHistory };
}

async function interact(scratch, studio, content) {
  await studio.evaluate(() => document.querySelector("[role=tree]").scrollTo(0, 0));
  await studio.openItem("prompt-0");
  const opening = await repeated((n) =>
    studio.evaluate(
      timed,
      "click",
      `prompt-${n + 1}`,
      ".cm-content",
      content.prompts[n + 1].opening.split("\n")[0],
    ),
  );
  const keystroke = await keystrokes(studio);
  await studio.press(KEY.control, "k");
  await studio.focusIsOn("Search or run a command");
  const search = await repeated(async (n) => {
    await studio.evaluate(() => document.activeElement.select());
    return studio.evaluate(timed, "type", `needle${n}x`, "[role=option]", `prompt-${n + 50}`);
  });
  await studio.press(KEY.escape);

  const agent = await Agent.connect(scratch, {
    transport: "stdio",
    era: "legacy",
    subscribe: ["bench://doc/1"],
  });
  const notification = await repeated(async (n) => {
    const heard = new Promise((done) =>
      agent.client.setNotificationHandler("notifications/resources/updated", () =>
        done(performance.now()),
      ),
    );
    const started = performance.now();
    scratch
      .spawn(join(dirname(STUDIO), "cuebook"), ["-w", scratch.workspace, "set", "bench://doc/1"])
      .stdin.end(`${n}`);
    return (await heard) - started;
  });
  await sleep(5000);
  const [idle, idleServer] = await Promise.all(
    [studio.pid, agent.client.transport.pid].map(idlePercent),
  );
  await studio.evaluate(() => document.activeElement.blur());
  await sleep(1000);
  const idleUnfocused = await idlePercent(studio.pid);
  await studio.openItem("prompt-20");
  return {
    opening,
    keystroke,
    search,
    notification,
    longKeystroke: await keystrokes(studio),
    idle,
    idleUnfocused,
    idleServer,
    ...(await views(studio)),
  };
}

const sizes = [200, 10_000].map((items) => ({
  scratch: new Scratch(),
  content: generate(items),
  launches: [],
}));
const empty = {
  scratch: new Scratch(),
  launches: [],
  binary: join(dirname(STUDIO), "examples/empty"),
};
try {
  for (const { scratch, content } of sizes) {
    for (let n = 0; n < REPEATS; n++) content.prompts[n + 50].opening += ` needle${n}x`;
    content.prompts[20].opening = prose(300_000, 20);
    scratch.author(folderFiles(content));
    for (const count of REVISIONS) {
      for (let n = 0; n < count; n++)
        scratch.cuebook(["import", scratch.write(`history-${count}.md`, `${prose(4096, 0)} ${n}`)]);
    }
  }
  for (let round = 0; round <= ROUNDS; round++) {
    for (const subject of [empty, ...sizes]) {
      const { studio, ...measured } = await launch(subject.scratch, subject.binary);
      // The first launch fills font and shader caches.
      if (round > 0) subject.launches.push(measured);
      if (round === ROUNDS && subject.content)
        subject.results = await interact(subject.scratch, studio, subject.content);
      await studio.kill();
    }
  }
} finally {
  for (const { scratch } of [empty, ...sizes]) await scratch.dispose();
}

const launchRow = (text, field, most) => {
  const [floor, small, large] = [empty, ...sizes].map(({ launches }) =>
    median(launches.map((launch) => launch[field])),
  );
  return [
    text,
    ...[floor, small, large].map(figure),
    against(Math.max(small, large) / floor, { most }),
  ];
};
printTable(
  ["", "Empty window", "200 items", "10,000 items", "Against empty"],
  [
    launchRow("Launch to editable, ms", "launched", 1.5),
    launchRow("Memory (PSS), MB", "memory", 1.3),
  ],
);

const row = (text, field, compare = true) => {
  const [small, large] = sizes.map(({ results }) => results[field]);
  return [text, figure(small), figure(large), compare ? against(large / small, { most: 1.5 }) : ""];
};
printTable(
  ["", "200 items", "10,000 items", "Growth"],
  [
    row("Keystroke to updated preview, ms", "keystroke"),
    row("The same in a 300 KB prompt, ms", "longKeystroke"),
    row("Opening an item, ms", "opening"),
    row("Search, ms", "search"),
    row("Opening the client grid, ms", "grid"),
    row("Reviewing every item in one agent, ms", "review", false),
    row("Opening a history of 50 revisions, ms", "shortHistory"),
    row("The same with 500 revisions, ms", "longHistory"),
    row("`cuebook set` to a notification from another process, ms", "notification"),
    row("Idle studio, % of a core", "idleUnfocused", false),
    row("The same with a blinking caret", "idle", false),
    row("Idle stdio server, % of a core", "idleServer", false),
  ],
);
