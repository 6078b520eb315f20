import { cell, dropFiles, expect, OWN_SERVER, scan, test } from "./harness";
import { ORDERS, treeItem } from "./harness/samples";
import { add, addAdmin, addUser, openSettings, PASSWORD, signIn } from "./harness/team";
import { button, runImport, step, type } from "./harness/wizard";

test("one person sets up a team, and a folder is what others see", OWN_SERVER, async ({ page, loadbay }) => {
  await page.goto(loadbay.link);
  await openSettings(page, "Team");
  await button(page, "Set up accounts…").click();
  await page.getByLabel("Name").fill("root");
  await type(page, "New password", PASSWORD);
  await button(page, "Add a user").click();
  await page.getByRole("dialog").getByLabel("Name").fill("ann");
  await type(page, "New password", PASSWORD);
  await expect(page.getByRole("rowheader", { name: "ann" })).toBeVisible();
  await addUser(loadbay, "bo");
  await scan(page, "users");
  await page.getByRole("radio", { name: "Folders" }).click();
  await button(page, "Add a folder").click();
  await type(page, "Name", "Sales");
  await button(page, "Share Sales").click();
  await page.getByLabel("Share with").selectOption("ann");
  await page.getByLabel("What ann may do").selectOption("Can edit");
  await page.getByLabel("Share with").selectOption("bo");
  await scan(page, "share");
  await button(page, "Save").click();
  await page.getByRole("radio", { name: "Limits" }).click();
  await type(page, "Largest upload", "1KiB");
  await expect(page.getByText("Saved")).toBeVisible();
  await scan(page, "limits");
  await button(page, "Sign out").click();

  await page.getByLabel("Name").fill("ann");
  await type(page, "Password", "not her password");
  await expect(page.getByRole("alert")).toContainText("wrong");
  await scan(page, "sign-in");
  await signIn(page, "ann");
  await dropFiles(page.getByRole("main"), { "large.csv": ORDERS.repeat(20) });
  await expect(page.getByText("limit of 1 KiB")).toBeVisible();
  await dropFiles(page.getByRole("main"), { "orders.csv": ORDERS });
  await runImport(page, "3 rows");
  await openSettings(page, "Your account");
  await button(page, "Make a token").click();
  await type(page, "Name", "nightly");
  await expect(page.locator("code")).toHaveText(/^[0-9a-f]{48}$/);
  await scan(page, "account");
  await button(page, "Sign out").click();

  await signIn(page, "bo");
  await expect(page.getByText("You can read what is shared with you")).toBeVisible();
  await treeItem(page, "orders").click();
  await expect(cell(page, 0, 1)).toHaveText("Ann Weber");
  await page.getByRole("radio", { name: "History" }).click();
  await expect(page.getByRole("gridcell", { name: "ann", exact: true })).toBeAttached();
  await expect(page.getByRole("button", { name: /^(Undo|Upload the next file|Add a connection)$/ })).toHaveCount(0);
});

test("a new table's name leads into no table of another folder", OWN_SERVER, async ({ page, loadbay }) => {
  await addAdmin(loadbay);
  for (const name of ["Sales", "HR"]) await add(loadbay, "folders", { name, connections: [] });
  await loadbay.import("orders.csv", ORDERS, { folder: "Sales" });
  await loadbay.api("POST", "/api/connections", { name: "local", url: `sqlite:${loadbay.folder}/local.sqlite` });
  await loadbay.import("pay.csv", ORDERS, { connection: "local", folder: "Sales" });
  await page.goto(loadbay.url);
  await signIn(page, "root");
  await dropFiles(page.getByRole("main"), { "pay.csv": ORDERS.replace("Ann", "Eva") });
  await step(page, "Map").click();
  await page.getByLabel("Folder", { exact: true }).selectOption("HR");
  await type(page, "Name", "orders");
  await expect(page.getByText('exists in the folder "Sales", not in "HR"')).toBeVisible();
  await expect(button(page, "Import")).toBeDisabled();
  await scan(page, "other-folder");

  await page.getByLabel("Connection", { exact: true }).selectOption("local");
  await expect(page.getByText('main.pay exists in the folder "Sales", not in "HR"')).toBeVisible();
  await page.getByLabel("Connection", { exact: true }).selectOption("warehouse");

  await type(page, "Name", "wages");
  await runImport(page, "3 rows");
  await button(page, "Open table").first().click();
  await expect(page.getByRole("main").getByText("HR", { exact: true })).toBeVisible();

  await dropFiles(page.getByRole("main"), { "more.csv": ORDERS });
  await step(page, "Map").click();
  await page.getByLabel("Table", { exact: true }).selectOption("orders");
  await expect(page.getByText("It is in the folder Sales.")).toBeVisible();
});
