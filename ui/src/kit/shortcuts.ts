// Shortcuts are written as `Mod+Shift+Z`, where Mod is ⌘ on macOS and Ctrl elsewhere.

export const isMac = navigator.userAgent.includes("Mac");

export function shortcutText(shortcut: string): string {
  return shortcut.replace("Mod", isMac ? "⌘" : "Ctrl").replaceAll("+", " ");
}

export function shortcutOf(event: KeyboardEvent): string {
  const held = [
    (isMac ? event.metaKey : event.ctrlKey) && "Mod",
    event.altKey && "Alt",
    event.shiftKey && "Shift",
  ];
  return [...held, event.key.length === 1 ? event.key.toUpperCase() : event.key]
    .filter(Boolean)
    .join("+");
}
