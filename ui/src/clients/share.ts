import { flushDrafts } from "../draft/drafts";
import { call } from "../host/call";
import { plural, t } from "../i18n";
import { withChosenPath } from "../kit/files";
import { withProgress } from "../kit/progress";
import { toast } from "../kit/Toasts";

/** Asks where to save the workspace's web page, and writes it. */
export function sharePage() {
  return withChosenPath("newPage", async (path) => {
    await flushDrafts();
    const count = await withProgress(
      { title: t("Saving the page…"), cancelled: t("Cancelled. Nothing was written.") },
      (job) => call("share_page", { job, path }),
    );
    if (count === undefined) return;
    toast({
      text: plural(count, "Saved a page with {count} item.", "Saved a page with {count} items."),
    });
  });
}
