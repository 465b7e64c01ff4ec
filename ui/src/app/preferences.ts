import { getCurrentWindow } from "@tauri-apps/api/window";
import { create } from "zustand";
import type { Preferences } from "../host/bindings";
import { call } from "../host/call";
import { setLanguage } from "../i18n";

export const usePreferences = create<Preferences>(() => ({
  theme: null,
  language: null,
  showSource: false,
  panes: {},
  lastItem: {},
}));

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function apply() {
  const { theme, language } = usePreferences.getState();
  document.documentElement.dataset.theme = theme ?? (systemIsDark.matches ? "dark" : "light");
  setLanguage(language);
}

export async function loadPreferences() {
  systemIsDark.addEventListener("change", apply);
  usePreferences.subscribe((now, before) => {
    if (now.theme !== before.theme || now.language !== before.language) apply();
    if (now.theme !== before.theme) getCurrentWindow().setTheme(now.theme);
  });
  apply();
  // With a home folder that cannot be read, the window still opens and says so.
  usePreferences.setState(await call("preferences", {}).catch(() => ({})));
}

export function prefer(changes: Partial<Preferences>): Promise<null> {
  usePreferences.setState(changes);
  return call("set_preferences", { preferences: usePreferences.getState() });
}
