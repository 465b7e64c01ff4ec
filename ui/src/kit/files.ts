// Files come from the system's dialog, or are dropped on the window.
import { getCurrentWebview } from "@tauri-apps/api/webview";
import type { Purpose } from "../host/bindings";
import { call } from "../host/call";

/** Does nothing if the dialog is cancelled. */
export async function withChosenPath(purpose: Purpose, use: (path: string) => unknown) {
  const path = await call("choose_path", { purpose });
  if (path) await use(path);
}

type Zone = { drop: (paths: string[]) => void; hover: (over: boolean) => void };
const zones = new Map<Element, Zone>();

getCurrentWebview().onDragDropEvent(({ payload }) => {
  let element = null;
  if (payload.type !== "leave") {
    const { x, y } = payload.position.toLogical(devicePixelRatio);
    element = document.elementFromPoint(x, y);
  }
  while (element && !zones.has(element)) element = element.parentElement;
  for (const [candidate, zone] of zones)
    zone.hover(candidate === element && payload.type !== "drop");
  if (element && payload.type === "drop") zones.get(element)?.drop(payload.paths);
});

/** The innermost zone under the pointer gets a drop. Returns a way to remove this one. */
export function addDropZone(element: Element, zone: Zone): () => void {
  zones.set(element, zone);
  return () => zones.delete(element);
}

/** Takes the drops that no other zone does. */
export function setWindowDropZone(zone: Zone) {
  addDropZone(document.documentElement, zone);
}

export function fileName(path: string): string {
  return path.split(/[\\/]/).pop() ?? path;
}
