import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { downloadFrom, expect, OWN_SERVER, test } from "../e2e/harness";
import { button, runImport } from "../e2e/harness/wizard";
import { choose, input, report, timed } from "./measure";

for (const rows of [1000, 300_000]) {
  test(`import ${rows} rows in each format, download and undo`, OWN_SERVER, async ({ page, loadbay }) => {
    const counted = `${rows.toLocaleString("en")} rows`;
    for (const format of ["csv", "xlsx", "ndjson", "parquet", "avro"]) {
      await page.goto(loadbay.link);
      const checked = await timed(async () => {
        await choose(page, input(`payments_${rows}.${format}`));
        await expect(button(page, `Import ${counted}`)).toBeEnabled();
      });
      const imported = await timed(() => runImport(page, counted));

      await page.goto(`${loadbay.url}/table?connection=warehouse&table=uploads.payments_${rows}`);
      await button(page, "Download").click();
      const downloaded = await timed(() => downloadFrom(page.getByRole("menuitem", { name: "CSV for spreadsheets" })));

      await button(page, "History").click();
      await button(page, "Undo").click();
      const undone = await timed(async () => {
        await button(page, "Undo import").click();
        await page
          .getByText(/^Undone: /)
          .first()
          .waitFor();
      });
      report(
        `${counted}, ${format}`,
        "upload and check",
        checked,
        "import",
        imported,
        "download",
        downloaded,
        "undo",
        undone,
      );
    }
  });
}

test("open a history of 100,000 imports", OWN_SERVER, async ({ page, loadbay }) => {
  const home = join(loadbay.folder, "home");
  await loadbay.stop();
  rmSync(home, { recursive: true });
  cpSync(input("long-history"), home, { recursive: true });
  await loadbay.start();
  await page.goto(loadbay.link);
  const shown = await timed(async () => {
    await button(page, "History").click();
    await page.getByRole("region", { name: "Details of the import" }).waitFor();
  });
  report("the first screen of 100,000 imports", shown);
});
