import { cell, downloadFrom, dropFiles, expect, scan, test, type Loadbay } from "./harness";

const VISITS = `id,day,guests,price
1,27/03/2026,2,10.00
2,03/28/2026,3,11.00
3,03/29/2026,4,12.00
4,30/03/2026,two,13.00
5,30/03/2026,two,14.00
6,30/03/2026,5,tbd
7,30/03/2026,6,call us
8,30/03/2026,7,free
9,30/03/2026,8,9,18.00
`;

test("rejects are fixed one by one and in bulk, imported, and undone with their import", async ({ page, loadbay }) => {
  await loadbay.import("visits.csv", "id,day,guests,price\n0,26/03/2026,1,9.50\n");
  const id = await loadbay.import("visits.csv", VISITS, { "bad-rows": "skip", "date-order": "dmy" });
  await page.goto(`${loadbay.url}/imports/${id}/rejects#token=${loadbay.token}`);
  const importFixed = (rows: number) => page.getByRole("button", { name: `Import ${rows} fixed` });
  await expect(importFixed(0)).toBeDisabled();
  await expect(cell(page, 0, 1)).toHaveText("03/28/2026");
  await scan(page, "rejects");
  const saved = await downloadFrom(page.getByRole("button", { name: "Save as CSV" }));
  expect(saved.bytes.toString()).toContain("call us");

  await page.getByRole("button", { name: "Swap day and month 2" }).click();
  await expect(cell(page, 0, 1)).toHaveText("28/03/2026");
  await page.getByRole("button", { name: "Map “two” to… 2" }).click();
  await page.getByLabel("New value").fill("2");
  await scan(page, "rejects-map");
  await page.getByRole("button", { name: "Change 2 cells" }).click();
  await expect(importFixed(4)).toBeEnabled();

  await page.getByRole("button", { name: "price 3" }).click();
  await expect(cell(page, 0, 1)).toHaveText("tbd");
  await cell(page, 0, 1).dblclick();
  await page.keyboard.type("99");
  await page.keyboard.press("Escape");
  await expect(cell(page, 0, 1)).toHaveText("tbd");
  await page.keyboard.press("Enter");
  await page.keyboard.type("15.00");
  await scan(page, "rejects-editing");
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.keyboard.type("still wrong");
  // A click elsewhere saves into the cell that was being edited.
  await cell(page, 2, 0).click();
  await expect(cell(page, 1, 1)).toHaveText("still wrong");
  await page.getByRole("button", { name: "Bad values to NULL 1" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Set to NULL" }).click();
  await expect(cell(page, 2, 1)).toHaveText("NULL");

  await page.getByRole("button", { name: "Whole rows 1" }).click();
  await page.getByRole("button", { name: "Edit row" }).click();
  await expect(page.getByRole("button", { name: "Save row" })).toBeDisabled();
  await scan(page, "rejects-row");
  await page.getByRole("button", { name: "Remove this value" }).nth(3).click();
  await page.getByRole("button", { name: "Save row" }).click();

  await importFixed(7).click();
  await expect(page.getByText("Imported 7 fixed rows. 1 row still fails.")).toBeVisible();
  await expect(cell(page, 0, 1)).toHaveText("still wrong");
  await cell(page, 0, 1).click();
  await page.getByRole("button", { name: "Set to NULL", exact: true }).click();
  await importFixed(1).click();
  await expect(page.getByText("No rejects are left")).toBeVisible();
  await scan(page, "rejects-none");

  const stored = async () =>
    (await loadbay.cli("export", "visits"))
      .trim()
      .split("\n")
      .slice(1)
      .map((row) => row.split(",", 4).join())
      .sort();
  expect(await stored()).toEqual([
    "0,2026-03-26,1,9.50",
    "1,2026-03-27,2,10.00",
    "2,2026-03-28,3,11.00",
    "3,2026-03-29,4,12.00",
    "4,2026-03-30,2,13.00",
    "5,2026-03-30,2,14.00",
    "6,2026-03-30,5,15.00",
    "7,2026-03-30,6,",
    "8,2026-03-30,7,",
    "9,2026-03-30,8,18.00",
  ]);

  await page.goto(`${loadbay.url}/history?id=${id}`);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByRole("dialog")).toContainText("Its 2 later imports of fixed rows will be undone with it.");
  await page.getByRole("button", { name: "Undo import" }).click();
  await expect(page.getByText("Undone: removed 9 rows.")).toBeVisible();
  expect(await stored()).toEqual(["0,2026-03-26,1,9.50"]);
});

const exported = async (loadbay: Loadbay, ...words: string[]) =>
  (await loadbay.cli("export", ...words))
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(",", 2).join())
    .sort();

test("a repeated key waits to be accepted, a row can be discarded, and a wider value is a question", async ({
  page,
  loadbay,
}) => {
  const choices = { mode: "upsert", key: "id", "bad-rows": "skip" };
  await loadbay.import("prices.csv", "id,price\n0,1.50\n", choices);
  const id = await loadbay.import("prices.csv", "id,price\n1,10\n1,11\n7,x\n8,y\n", choices);
  await page.goto(`${loadbay.url}/imports/${id}/rejects#token=${loadbay.token}`);
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  await expect(cell(page, 0, 2)).toContainText("Held back");
  await scan(page, "rejects-held");

  await cell(page, 2, 3).getByRole("button", { name: "Discard" }).click();
  await expect(button("Restore 1 discarded row")).toBeVisible();
  await cell(page, 1, 1).dblclick();
  await page.keyboard.type("16.555");
  await page.keyboard.press("Enter");
  await button("Import 1 fixed").click();
  await expect(page.getByText("in every row of the table")).toBeVisible();
  await button("Round them").click();
  await expect(page.getByText("Imported 1 fixed row.")).toBeVisible();
  expect(await exported(loadbay, "prices")).toEqual(["0,1.50", "1,10.00", "7,16.56"]);

  await expect(button("Import 0 fixed")).toBeDisabled();
  await button("Accept").click();
  await button("Import 1 fixed").click();
  await expect(page.getByText("No rejects are left")).toBeVisible();
  expect(await exported(loadbay, "prices")).toEqual(["0,1.50", "1,11.00", "7,16.56"]);
  await button("Restore 1 discarded row").click();
  await expect(cell(page, 0, 1)).toHaveText("y");
});

test("saved rejects that are dropped back go to their import's table, and settle its rejects", async ({
  page,
  loadbay,
}) => {
  await loadbay.cli("connection", "add", "shop", "sqlite:shop.sqlite");
  const choices = { connection: "shop", type: "n=integer", "bad-rows": "skip" };
  const id = await loadbay.import("guests.csv", "id,n\n1,10\n2,two\n3,three\n", choices);
  await page.goto(`${loadbay.url}/imports/${id}/rejects#token=${loadbay.token}`);
  const saved = await downloadFrom(page.getByRole("button", { name: "Save as CSV" }));

  await page.goto(loadbay.url);
  await dropFiles(page.getByRole("main"), { "rejects.csv": saved.bytes.toString().replace(",two,", ",20,") });
  await page.getByRole("button", { name: "Review 1 bad row" }).click();
  await page.getByRole("button", { name: "Set 1 bad row aside" }).click();
  await page.getByRole("button", { name: "Import 1 row" }).click();
  await page.getByRole("button", { name: "Fix the remaining rejects" }).click();
  await expect(cell(page, 0, 1)).toHaveText("three");
  await expect(page.getByText("1 row is not in the table")).toBeVisible();
  expect(await exported(loadbay, "guests", "-c", "shop")).toEqual(["1,10", "2,20"]);
});
