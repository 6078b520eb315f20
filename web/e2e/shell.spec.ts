import { cell, expect, holdFiles, OWN_SERVER, scan, test } from "./harness";
import { ORDERS, treeItem } from "./harness/samples";

test("only the link lets a browser in, and the page outlasts a restart", OWN_SERVER, async ({ page, loadbay }) => {
  await page.goto(loadbay.url);
  await expect(page.getByText("Open Loadbay from its link")).toBeVisible();
  await scan(page, "signed-out");

  await page.goto(loadbay.link);
  await expect(page.getByText("No tables yet")).toBeVisible();
  expect(page.url()).toBe(`${loadbay.url}/`);
  await scan(page, "home-empty");

  await loadbay.stop();
  await page.getByRole("button", { name: "History" }).click();
  await expect(page.getByText("server is not answering")).toBeVisible();
  await loadbay.start();
  await expect(page.getByText("No imports yet")).toBeVisible();
  await expect(page.getByText("server is not answering")).toBeHidden();

  await page.getByRole("button", { name: "Theme" }).click();
  await page.getByRole("menuitemcheckbox", { name: "Dark" }).click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(24, 25, 28)");
});

test("the tree, the palette and the tabs work by keyboard", async ({ page, loadbay }) => {
  await loadbay.import("orders.csv", ORDERS);
  await loadbay.import("people.csv", "name\nAnn\n");
  await page.goto(loadbay.link);
  await expect(page.getByRole("region", { name: "Recent imports" })).toContainText("orders.csv → uploads.orders");

  await holdFiles(treeItem(page, "people"), { "more.csv": "name\nBo\n" });
  await expect(treeItem(page, "people")).toHaveAttribute("data-drop-over");
  await expect(page.getByText("Drop to import into uploads.people")).toBeVisible();
  await scan(page, "home");
  await page.reload();

  await page.getByLabel("Filter tables").fill("ord");
  await expect(treeItem(page, "orders")).toBeVisible();
  await expect(treeItem(page, "people")).toBeHidden();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(cell(page, 0, 1)).toHaveText("Ann Weber");
  await page.getByLabel("Filter tables").clear();

  await treeItem(page, "orders").press("ArrowDown");
  await page.keyboard.press("ControlOrMeta+k");
  await expect(page.getByRole("option", { name: "Import a file into uploads.people" })).toBeVisible();
  await expect(page.getByRole("option", { name: "Import a file into uploads.orders" })).toBeVisible();
  await scan(page, "palette");
  await page.keyboard.type("peop");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "uploads.people" })).toBeVisible();

  await treeItem(page, "people").press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await expect(treeItem(page, "uploads")).toHaveAttribute("aria-expanded", "false");

  await page.reload();
  const tabs = page.getByRole("navigation", { name: "Tabs" }).getByRole("listitem");
  await expect(tabs).toHaveText(["uploads.orders", "uploads.people"]);
  await page.getByRole("button", { name: "Close uploads.people" }).press("Enter");
  await expect(tabs).toHaveText(["uploads.orders"]);
  await expect(page.getByRole("heading", { name: "uploads.orders" })).toBeVisible();
});

test("markup in a cell, a header, a table's name and a file's name shows as text", async ({ page, loadbay }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await loadbay.import(`${markup}.csv`, `${markup},n\n<b>bold</b>,1\nx,<i>2</i>\n`, {
    table: "<u>t",
    "keep-names": "true",
    type: "n=integer",
    "bad-rows": "skip",
  });
  const elements = page.locator("main, aside, nav").locator("img[src=x], b, i, u");
  await page.goto(loadbay.link);
  await expect(page.getByRole("region", { name: "Recent imports" })).toContainText(`${markup}.csv`);
  await treeItem(page, "<u>t").click();
  await expect(cell(page, 0, 0)).toHaveText("<b>bold</b>");
  await expect(page.getByRole("columnheader").nth(1)).toContainText(markup);
  await expect(elements).toHaveCount(0);

  await page.getByRole("radio", { name: "History" }).click();
  await expect(page.getByRole("heading", { name: `${markup}.csv` })).toBeVisible();
  await page.getByRole("button", { name: "1 reject" }).click();
  await expect(cell(page, 0, 1)).toHaveText("<i>2</i>");
  await expect(elements).toHaveCount(0);
});
