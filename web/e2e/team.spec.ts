import type { Page } from "@playwright/test";
import { cell, dropFiles, expect, OWN_SERVER, scan, test } from "./harness";
import { ORDERS, treeItem } from "./harness/samples";
import { addUser, PASSWORD, signIn } from "./harness/team";
import { button, runImport, type } from "./harness/wizard";

async function openSettings(page: Page, name: string) {
  await page
    .getByRole("button", { name: /^Settings/ })
    .first()
    .click();
  await page.getByRole("radio", { name }).click();
}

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
