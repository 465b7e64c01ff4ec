import { until } from "../support/scratch.js";
import { test } from "../support/test.js";
import { Studio } from "../support/window.js";

test("a skill is written in the window and served", async ({ scratch }) => {
  scratch.importSample("team");
  const studio = await Studio.open(scratch);
  await studio.openItem("Safe migration");
  await studio.shows("skill://safe-migration/references/recipes.md");
  await studio.click("New file");
  await studio.fill("The file's path in the skill", "scripts/size.sql");
  await studio.click("Add");
  await studio.clickAt(await studio.find('[aria-label="scripts/size.sql"]'));
  await studio.type("SELECT 1");
  const read = () => scratch.run(["read", "skill://safe-migration/scripts/size.sql"]).stdout;
  await until(() => read().includes("SELECT 1"), "the new file");
  await studio.fill("More header keys", "compatibility: 7");
  await studio.shows("is text of 1 to 500 characters");
});
