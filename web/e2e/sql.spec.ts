import { cell, expect, scan, test } from "./harness";
import { ORDERS } from "./harness/samples";

test("the SQL box completes names, answers, explains a fault and cancels", async ({ page, loadbay }) => {
  await loadbay.import("orders.csv", ORDERS);
  await page.goto(loadbay.link);
  await page.getByRole("button", { name: "New SQL query" }).click();
  const editor = page.getByRole("textbox", { name: "SQL query" });
  const typeOver = async (sql: string) => {
    await editor.press("ControlOrMeta+a");
    await page.keyboard.type(sql);
  };
  await expect(editor).toBeFocused();
  await scan(page, "sql-empty");

  await page.keyboard.type("select sum(amount) from orde");
  await page.getByRole("option", { name: "orders" }).click();
  await page.keyboard.type(" where cust");
  await page.getByRole("option", { name: "customer" }).click();
  await page.keyboard.type(" <> 'Bo Chen'");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(cell(page, 0, 0)).toHaveText("27.49");
  await scan(page, "sql");
  await page.reload();
  await expect(editor).toHaveText("select sum(amount) from uploads.orders where customer <> 'Bo Chen'");

  await typeOver("select nothing_here from uploads.orders");
  await page.getByRole("button", { name: "Run" }).click();
  await expect(page.getByRole("alert")).toContainText("nothing_here");
  await scan(page, "sql-error");

  await typeOver("select sum(hash(range)) from range(1000000000000)");
  await page.getByRole("button", { name: "Run" }).click();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByText("The query was cancelled")).toBeVisible();
});
