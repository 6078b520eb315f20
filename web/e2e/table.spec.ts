import { cell, downloadFrom, expect, scan, test } from "./harness";
import { csv, ORDERS, pickFromTree, treeItem } from "./harness/samples";

test("a table shows its rows, columns and rules, and can be downloaded and dropped", async ({ page, loadbay }) => {
  await loadbay.import("orders.csv", ORDERS, { key: "order", "strict-headers": "true", map: "Note:Gift=gift" });
  await page.goto(loadbay.link);
  await treeItem(page, "orders").click();
  await expect(cell(page, 1, 4)).toHaveText("NULL");
  await expect(cell(page, 2, 4)).toHaveText("empty");
  await scan(page, "table");

  const amount = page.getByRole("columnheader", { name: "amount" });
  await amount.click();
  await expect(cell(page, 0, 2)).toHaveText("7.50");
  await amount.click();
  await expect(cell(page, 0, 2)).toHaveText("1250.00");
  await cell(page, 0, 0).click();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ControlOrMeta+c");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("Bo Chen");

  await page.getByRole("radio", { name: "Columns" }).click();
  await expect(page.getByRole("row").nth(1)).toContainText("Key");
  await scan(page, "table-columns");
  await page.getByRole("radio", { name: "Rules and recipe" }).click();
  await expect(page.getByText("Order, Customer, Amount, Placed, Note")).toBeVisible();
  await expect(page.getByText("Note: Gift → gift")).toBeVisible();
  await scan(page, "table-rules");
  const recipe = await downloadFrom(page.getByRole("button", { name: "Download the recipe" }));
  expect(JSON.parse(recipe.bytes.toString())).toMatchObject({ options: { map: ["Note:Gift=gift"] } });

  await page.getByRole("button", { name: "Download", exact: true }).click();
  const saved = await downloadFrom(page.getByRole("menuitem", { name: "CSV for spreadsheets" }));
  expect(saved.name).toBe("orders.csv");
  expect(saved.bytes.toString()).toMatch(/^\uFEFForder,customer,.*\r?\n1,Ann Weber,19\.99,2026-03-01,gift,/);

  await page.route("**/api/tickets", (route) => route.continue({ postData: { path: "/api/table/export?table=gone" } }));
  await pickFromTree(page, "orders", "Download as CSV");
  await expect(page.getByText(/^Nothing was downloaded\. .*gone/)).toBeVisible();

  await pickFromTree(page, "orders", "Drop table…");
  await expect(page.getByRole("dialog")).toContainText("This drops uploads.orders and its 3 rows");
  await page.getByRole("button", { name: "Drop table" }).click();
  await expect(page.getByText("No tables yet")).toBeVisible();
  await expect(page.getByRole("link", { name: "uploads.orders" })).toBeHidden();
});

test("the grid reaches every cell of a wide table and of a long one", async ({ page, loadbay }) => {
  const columns = Array.from({ length: 300 }, (_, index) => `measure_${index + 1}`);
  const long = "A long remark. ".repeat(60).trim();
  await loadbay.import(
    "wide.csv",
    csv(`remark,${columns.join()}`, 300, (n) => `${long},${columns.map((_, index) => n * 1000 + index).join()}`),
  );
  await loadbay.import("long.csv", csv("n", 2_000_000, String));
  await page.goto(loadbay.link);
  const grid = page.getByRole("grid");

  await treeItem(page, "wide").click();
  await cell(page, 0, 0).dblclick();
  await expect(page.getByRole("dialog")).toContainText(long);
  await scan(page, "whole-value");
  await page.keyboard.press("Escape");
  await expect(grid).toBeFocused();
  await page.keyboard.press("ControlOrMeta+End");
  await expect(cell(page, 299, 300)).toHaveText("300299");
  expect(await page.getByRole("gridcell").count()).toBeLessThan(800);

  await treeItem(page, "long").click();
  await expect(cell(page, 0, 0)).toHaveText("1");
  await grid.press("ControlOrMeta+End");
  await expect(cell(page, 1_999_999, 0)).toHaveText("2000000");
  await expect(cell(page, 1_999_999, 0)).toBeInViewport({ ratio: 0.9 });

  // Halfway down the scrollbar is halfway down the table, and from there the wheel moves by single rows.
  await grid.evaluate((element) => element.scrollTo(0, (element.scrollHeight - element.clientHeight) / 2));
  const middle = cell(page, 1_000_000, 0);
  await expect(middle).toHaveText("1000001");
  const top = async () => (await middle.boundingBox())?.y ?? NaN;
  const before = await top();
  await middle.hover();
  await page.mouse.wheel(0, 84);
  await expect.poll(top).toBe(before - 84);
});
