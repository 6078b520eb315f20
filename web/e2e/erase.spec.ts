import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, OWN_SERVER, scan, test } from "./harness";
import { pickFromTree } from "./harness/samples";

const MARKER = "zq7xk";

function filesWithMarker(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile() && readFileSync(join(file.parentPath, file.name)).includes(MARKER))
    .map(({ name }) => name);
}

test("an import is erased, and then all that a dropped table has left", OWN_SERVER, async ({ page, loadbay }) => {
  const choices = { table: "staff", type: "n=integer", "bad-rows": "skip" };
  await loadbay.import("march.csv", `name,n\n${MARKER},1\n`, choices);
  const id = await loadbay.import("april.csv", `name,n\nAnn,2\nBo,${MARKER}\n`, choices);
  await page.goto(`${loadbay.url}/history?id=${id}#token=${loadbay.token}`);
  const details = page.getByRole("region", { name: "Details of the import" });
  const dialog = page.getByRole("dialog");
  async function pick(name: string) {
    await details.getByRole("button", { name: "More for this import" }).click();
    await page.getByRole("menuitem", { name }).click();
  }

  await pick("Erase this import…");
  await expect(dialog).toContainText("1 original, 0 uploads, 1 reject");
  await scan(page, "erase");
  await dialog.getByRole("button", { name: "Cancel" }).click();
  await expect(details.getByRole("button", { name: "1 reject" })).toBeVisible();

  await pick("Erase this import…");
  await dialog.getByRole("button", { name: "Erase for good" }).click();
  await expect(dialog).toContainText("The imported rows stay in uploads.staff.");
  await scan(page, "erased");
  await dialog.getByRole("button", { name: "Done" }).click();
  await expect(details).toContainText("Erased");
  await expect(details.getByRole("button", { name: /reject|original/ })).toHaveCount(0);

  await pickFromTree(page, "staff", "Drop table…");
  await expect(dialog).toContainText("keeps the history of 2 imports, with 1 original");
  await dialog.getByRole("button", { name: "Drop table" }).click();
  await expect(page.getByText("No tables yet")).toBeVisible();
  expect(filesWithMarker(loadbay.folder)).not.toEqual([]);

  await pick("Erase all imports into its table…");
  await dialog.getByRole("button", { name: "Erase for good" }).click();
  await expect(page.getByText("Erased 2 imports, with 1 original, 0 uploads and 0 rejects.").first()).toBeVisible();
  expect(filesWithMarker(loadbay.folder)).toEqual([]);
});
