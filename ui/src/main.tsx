import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import "./kit/index.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { loadPreferences } from "./app/preferences";
import { App } from "./frame/App";
import { keepNativeMenu } from "./frame/nativeMenu";
import { queries } from "./host/queries";
import { reportFailure } from "./kit/Toasts";
import { findWorkspace, showLastItem } from "./library/workspace";

// So a handler can simply await a command: if it fails, the user is told.
window.addEventListener("unhandledrejection", (event) => reportFailure(event.reason));

await Promise.all([loadPreferences(), findWorkspace()]);
// The menu bar takes its height from the page, which is best laid out only after that.
keepNativeMenu();
await showLastItem();
createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={queries}>
    <App />
  </QueryClientProvider>,
);
