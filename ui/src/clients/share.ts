import { flushDrafts } from "../draft/drafts";
import { call } from "../host/call";
import { plural } from "../i18n";
import { withChosenPath } from "../kit/files";
import { toast } from "../kit/Toasts";

/** Asks where to save the workspace's web page, and writes it. */
export function sharePage() {
  return withChosenPath("newPage", async (path) => {
    await flushDrafts();
    const count = await call("share_page", { path });
    toast({
      text: plural(count, "Saved a page with {count} item.", "Saved a page with {count} items."),
    });
  });
}
