import { cell, downloadFrom, dropFiles, expect, OWN_SERVER, scan, test } from "./harness";
import { addUser, PASSWORD, signIn } from "./harness/team";
import { button, newDatabase, type } from "./harness/wizard";
import { workbook } from "./harness/workbook";

const MARCH = "Order,Placed,SKU,Quantity\n1,03/03/2026,00731,3\n2,04/03/2026,00900,1\n";
const APRIL = "Order,Placed,SKU,Quantity\n3,05/04/2026,1000,2\n";
const PRICES = workbook([
  { name: "Read me", rows: [["Note"], ["Prices exclude tax"]] },
  {
    name: "Prices",
    rows: [
      ["SKU", "Price"],
      ["00731", 19.99],
      ["00900", 0.1],
      ["1000", 5.25],
    ],
  },
]);
const APRIL_PRICES = workbook([
  { name: "Read me", rows: [["Note"], ["New prices"]] },
  {
    name: "April",
    rows: [
      ["SKU", "Price"],
      ["1000", 5.5],
    ],
  },
]);

test(
  "a flow joins orders with a price list, is shared, and takes next month's file",
  OWN_SERVER,
  async ({ page, loadbay }) => {
    test.slow();
    const database = newDatabase();
    await loadbay.cli("connection", "add", "shop", database.url);
    for (const name of ["root", "ann", "bo"]) await addUser(loadbay, name);
    loadbay.token = (
      await loadbay.api<{ token: string }>("POST", "/api/sign-in", { name: "root", password: PASSWORD })
    ).token;
    const { items: users } = await loadbay.api<{ items: { id: string; name: string }[] }>("GET", "/api/users");
    const folder = await loadbay.api<{ id: string }>("POST", "/api/folders", { name: "Sales", connections: ["shop"] });
    const share = (levels: Record<string, string>) =>
      loadbay.api("PUT", `/api/folders/${folder.id}/grants`, {
        grants: users.filter(({ name }) => name in levels).map(({ id, name }) => ({ holder: id, level: levels[name] })),
      });
    const switchTo = async (name: string) => {
      await button(page, "Sign out").click();
      await expect(button(page, "Sign out")).toHaveCount(0);
      await signIn(page, name);
    };
    const source = (alias: string) => page.getByRole("group", { name: `Source ${alias}` });
    const link = page.getByRole("navigation", { name: "Flows" }).getByRole("link", { name: "Revenue" });
    await share({ ann: "edit" });

    await page.goto(loadbay.url);
    await signIn(page, "ann");
    await button(page, "New flow").click();
    await scan(page, "flow-new");
    await type(page, "Name", "Revenue");
    await expect(page.getByText("Drop the files that this flow reads")).toBeVisible();
    await dropFiles(page.getByRole("main"), { "Orders.csv": MARCH, "prices.xlsx": PRICES });
    await source("prices").getByLabel("Sheet").selectOption("Prices");
    await expect(source("prices")).toContainText("3 rows");
    await expect(source("orders")).toContainText("04/03/2026");
    await scan(page, "flow-question");
    await source("orders").getByRole("button", { name: "Day first" }).click();
    await source("orders").getByText("4 columns").click();
    await expect(source("orders").getByLabel("Type of sku")).toHaveValue("text");

    await page.getByRole("textbox", { name: "SQL query" }).click();
    await page.keyboard.type("select placed, price * quan");
    await page.getByRole("option", { name: "quantity" }).click();
    await page.keyboard.type(" as total from orders join prices using (sku) order by 1");
    await expect(cell(page, 0, 1)).toHaveText("59.97");
    await page.getByLabel("Table", { exact: true }).fill("revenue");
    await button(page, "Save and run").click();
    await expect(page.getByText("Published 2 rows to public.revenue")).toBeVisible();
    await scan(page, "flow-published");
    database.sql("CREATE VIEW takings AS SELECT max(placed), sum(total) FROM revenue");
    expect(database.sql("TABLE takings")).toBe("2026-03-04|60.07");

    const address = page.url();
    await switchTo("bo");
    await page.goto(address);
    await expect(page.getByRole("alert")).toContainText("You may not view this flow");
    await expect(page.getByText(/revenue/i)).toHaveCount(0);
    await share({ ann: "edit", bo: "view" });
    await page.reload();
    await expect(cell(page, 1, 1)).toHaveText("0.10");
    await expect(page.getByRole("button", { name: /^(Run|Swap|Add files|New flow)/ })).toHaveCount(0);
    await scan(page, "flow-viewer");
    await button(page, "New SQL query").click();
    await page.getByLabel("Connection", { exact: true }).selectOption("shop");
    await page.getByRole("textbox", { name: "SQL query" }).fill("select sum(total) from revenue");
    await button(page, "Run").click();
    await expect(cell(page, 0, 0)).toHaveText("60.07");

    await switchTo("ann");
    await link.click();
    await dropFiles(source("orders"), { "april.csv": APRIL });
    await expect(cell(page, 0, 1)).toHaveText("10.50");
    await dropFiles(source("prices"), { "april.xlsx": APRIL_PRICES });
    await expect(source("prices").getByRole("alert")).toContainText("Prices");
    await source("prices").getByLabel("Sheet").filter({ hasText: "April" }).selectOption("April");
    await expect(cell(page, 0, 1)).toHaveText("11.00");
    await button(page, "Run").click();
    await expect(page.getByText("This replaces the 2 rows")).toBeVisible();
    await scan(page, "flow-confirm");
    await button(page, "Replace them").click();
    await expect(page.getByText("Published 1 row to public.revenue")).toBeVisible();
    expect(database.sql("TABLE takings")).toBe("2026-04-05|11.00");

    await page.getByRole("radio", { name: "Runs" }).click();
    await cell(page, 1, 2).click();
    expect((await downloadFrom(button(page, "orders: Orders.csv"))).bytes.toString()).toBe(MARCH);
    await scan(page, "flow-runs");
  },
);
