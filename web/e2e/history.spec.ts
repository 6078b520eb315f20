import { cell, downloadFrom, expect, OWN_SERVER, scan, test } from "./harness";
import { ORDERS } from "./harness/samples";

test("the history lists every import, gives back the original and undoes", OWN_SERVER, async ({ page, loadbay }) => {
  await loadbay.import("march.csv", ORDERS, { table: "orders", label: "First quarter" });
  await loadbay.cli("import", loadbay.file("april.csv", "Order,Customer\n4,Di\n"), "--table", "orders");
  await expect(loadbay.import("may.csv", "Order,Customer\nfive,Ed\n", { table: "orders" })).rejects.toThrow("bad_rows");
  await page.goto(loadbay.link);
  await page.getByRole("button", { name: "History" }).click();

  const details = page.getByRole("region", { name: "Details of the import" });
  await expect(page.getByRole("row")).toContainText(["File", "may.csv", "april.csv", "march.csv"]);
  await expect(details.getByRole("alert")).toContainText("“Bad rows: Keep as rejects”");
  await expect(details).not.toContainText("--");
  await scan(page, "history-refused");

  await cell(page, 2, 0).click();
  await expect(details).toContainText("First quarter");
  await details.getByText("The plan that was used").click();
  await expect(details).toContainText("Amount → amount");
  await scan(page, "history");
  const original = await downloadFrom(details.getByRole("button", { name: "Download the original" }));
  expect([original.name, original.bytes.toString()]).toEqual(["march.csv", ORDERS]);
  await details.getByRole("button", { name: "Preview the original" }).click();
  await expect(cell(page.getByRole("dialog"), 1, 1)).toHaveText("Bo Chen");
  await scan(page, "original");
  await page.getByRole("button", { name: "Close", exact: true }).click();

  await details.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByRole("dialog")).toContainText("removes the 3 rows that march.csv put into uploads.orders");
  await scan(page, "undo");
  await page.getByRole("button", { name: "Undo import" }).click();
  await expect(cell(page, 2, 2)).toHaveText("Undone");
  expect(await loadbay.cli("export", "orders")).toMatch(/^order,.*\n4,Di,.*\n$/);
});

test("an undo that is refused leaves the fixed rows too", async ({ page, loadbay }) => {
  const id = await loadbay.import("stock.csv", "id,n\n1,1\n2,two\n", {
    key: "id",
    type: "n=integer",
    "bad-rows": "skip",
  });
  await loadbay.api("POST", `/api/imports/${id}/fixes?wait=true`, { column: "n", value: "2" });
  await loadbay.api("POST", `/api/imports/${id}/retry?wait=true`, {});
  await loadbay.import("later.csv", "id,n\n1,9\n", { table: "stock", mode: "upsert" });
  await page.goto(`${loadbay.url}/history?id=${id}#token=${loadbay.token}`);

  await page.getByRole("button", { name: "Undo" }).click();
  await page.getByRole("button", { name: "Undo import" }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Nothing was changed.");
  expect((await loadbay.cli("export", "stock")).match(/^\d,\d/gm)?.sort()).toEqual(["1,9", "2,2"]);
});
