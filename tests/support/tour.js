// A walk through every view of the studio, for checking and for picturing them.
import { readFileSync } from "node:fs";
import { KEY, Studio } from "./window.js";

const zh = JSON.parse(readFileSync(new URL("../../ui/src/i18n/zh.json", import.meta.url)));

export async function openForTour(scratch, { theme, language }) {
  scratch.importSample("team");
  scratch.write(".config/zed/settings.json", '// my theme\n{\n  "theme": "One Dark"\n}\n');
  scratch.write(".codex/config.toml", "");
  scratch.write(".claude.json", "{}");
  const studio = await Studio.open(scratch);
  await studio.find(".cm-content");
  await studio.press(KEY.control, ",");
  await studio.click(theme === "dark" ? "Dark" : "Light");
  await studio.click(language === "zh" ? "简体中文" : "English");
  await studio.click("Apply");
  await studio.find(`html[data-theme=${theme}][lang^=${language}]`);
  return studio;
}

/** Calls `visit` with each view's name while it is on show. */
export async function tour(studio, language, visit) {
  const word = (english) => (language === "zh" ? zh[english] : english);
  const stop = async (name, label, within, ready) => {
    await studio.click(word(label) ?? label, within);
    await studio.find(ready);
    await visit(name);
  };
  await stop("prompt", "Code review", "[role=tree]", "aside mark");
  await stop("client", "Client", "aside", "aside select");
  await stop("compare", "Compare", "aside", "aside .framed");
  await stop("json", "JSON", "aside", ".wire");
  await stop("history", "History", ".editor", ".diff");
  await stop("details", "Details", ".editor", ".labelled");
  await studio.click(word("Messages"), "aside");
  await stop("resource", "Service", "[role=tree]", ".known");
  await stop("snippet", "house-style", "[role=tree]", ".code.tall");
  for (const [name, label] of [
    ["model", "Model's view"],
    ["clients", "Clients"],
    ["problems", "Problems"],
    ["trash", "Trash"],
  ]) {
    await stop(name, label, "nav", "main h1");
  }
  await stop("agents", "Agents", "nav", ".config-diff");
  await stop("settings", "Settings", "header", "[role=dialog]");
  await studio.click(word("Cancel"));
  await stop("palette", "Search or run a command", "header", "[role=option]");
}
