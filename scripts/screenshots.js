// Pictures every view in both themes and both languages, at both widths, into the folder given.
// The README's picture is retaken too.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ROOT, Scratch } from "../tests/support/scratch.js";
import { openForTour, tour } from "../tests/support/tour.js";

const folder = process.argv[2] ?? join(ROOT, "tests/output");
const SIZES = [
  [1440, 900],
  [1000, 700],
];

for (const theme of ["light", "dark"]) {
  for (const language of ["en", "zh"]) {
    const scratch = new Scratch();
    try {
      const studio = await openForTour(scratch, { theme, language });
      await tour(scratch, language, async (view) => {
        for (const [width, height] of SIZES) {
          await studio.resize(width, height);
          // Token counts arrive a moment after the rest.
          await sleep(400);
          await studio.screenshot(join(folder, `${theme}-${language}-${width}-${view}.png`));
        }
        await studio.resize(...SIZES[0]);
      });
    } finally {
      await scratch.dispose();
    }
  }
}
copyFileSync(join(folder, "light-en-1440-client.png"), join(ROOT, "docs/studio.png"));
