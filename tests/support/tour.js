// A walk through every view of the studio, for checking and for picturing them.
import { readFileSync } from "node:fs";
import { addModel, startProvider } from "../models/provider.js";
import { until } from "./scratch.js";
import { KEY, Studio } from "./window.js";

const zh = JSON.parse(readFileSync(new URL("../../ui/src/i18n/zh.json", import.meta.url)));

const ANSWER = "The query joins `id` into its SQL as text. Pass it as a parameter instead.";

export async function openForTour(scratch, { theme, language }) {
  scratch.importSample("team");
  scratch.write(".config/zed/settings.json", '// my theme\n{\n  "theme": "One Dark"\n}\n');
  scratch.write(".codex/config.toml", "");
  scratch.write(".claude.json", "{}");
  scratch.write(".claude/commands/fix.md", "Fix $ARGUMENTS");
  scratch.write(".claude/commands/blank.md", "");
  const provider = await startProvider(scratch, (reply) => reply.say(ANSWER).finish());
  const studio = await Studio.open(scratch);
  await studio.find(".cm-content");
  await studio.press(KEY.control, ",");
  await addModel(studio, provider, "small");
  await studio.click(theme === "dark" ? "Dark" : "Light");
  await studio.click(language === "zh" ? "简体中文" : "English");
  await studio.click("Apply");
  await studio.find(`html[data-theme=${theme}][lang^=${language}]`);
  return studio;
}

/** Calls `visit` with each view's name while it is on show. */
export async function tour(scratch, language, visit) {
  const { studio } = scratch;
  const word = (english) => (language === "zh" ? zh[english] : english);
  const stop = async (name, label, within, ready) => {
    await studio.click(word(label) ?? label, within);
    await studio.find(ready);
    await visit(name);
  };
  const dialog = async (name, open, ready) => {
    await open();
    await studio.find(ready);
    await visit(name);
    await studio.press(KEY.escape);
    await until(() => studio.evaluate(() => !document.querySelector("[role=dialog]")));
  };
  const command = (text) => () => studio.command(word(text));
  await stop("prompt", "Code review", "[role=tree]", "aside mark");
  await stop("client", "Client", "aside", "aside select");
  await stop("compare", "Compare", "aside", "aside .framed");
  await stop("json", "JSON", "aside", ".wire");
  await studio.fill("code", "db.query(sql + id)", "aside");
  await studio.click(word("Run"), "aside");
  await studio.clickAt(await studio.find("aside .send"));
  await studio.find(".follow-up");
  await visit("run");
  await dialog("side-by-side", () => studio.click(word("Side by side")), ".sides .framed");
  await stop("checks", "Checks", ".editor", ".sections .section");
  await stop("history", "History", ".editor", ".diff");
  await stop("details", "Details", ".editor", ".labelled");
  await studio.click(word("Messages"), "aside");
  await stop("resource", "Service", "[role=tree]", ".known");
  await stop("snippet", "house-style", "[role=tree]", ".code.tall");
  await stop("skill", "Safe migration", "[role=tree]", ".skill-address");
  for (const [name, label] of [
    ["model", "Model's view"],
    ["problems", "Problems"],
    ["trash", "Trash"],
  ]) {
    await stop(name, label, "nav", "main h1");
  }
  await stop("clients", "Clients", "nav", ".all-agents");
  await stop("client-review", "Gemini CLI", ".client-grid", ".one-agent");
  await stop("agents", "Agents", "nav", ".config-diff");
  await dialog("settings", command("Settings…"), "[role=dialog] .opens");
  await dialog("palette", () => studio.press(KEY.control, "k"), "[role=option]");
  await dialog("backups", command("Backups…"), ".backups li");
  await dialog("import", command("Import…"), ".import-entry");
  const review = async () => {
    await command("Import…")();
    await studio.click(word("Review"));
  };
  await dialog("import-plan", review, ".import-entries");
  await dialog("sync", command("Sync with a folder…"), "[role=dialog] input");
  const clash = async () => {
    scratch.write("checkout/snippets/house-style.md", "Be thorough.");
    await command("Sync with a folder…")();
    await studio.fill(word("Folder"), scratch.path("checkout"));
    await studio.click(word("Add this workspace's items to the folder"));
    await visit("sync-in-use");
    await studio.click(word("Start syncing"));
    await studio.clickAt(await studio.find(".sync-state.tone-warn"));
  };
  await dialog("sync-conflict", clash, ".sync-conflict .diff");
}
