import { expect, type Page } from "@playwright/test";
import type { Loadbay } from "./Loadbay";
import { button, type } from "./wizard";

export const PASSWORD = "correct horse battery";

/** The first user is an admin. */
export async function addUser(loadbay: Loadbay, name: string) {
  await loadbay.cliWithInput(PASSWORD, "user", "add", name);
}

/** From the sign-in page. */
export async function signIn(page: Page, name: string) {
  await page.getByLabel("Name").fill(name);
  await type(page, "Password", PASSWORD);
  await expect(button(page, "Sign out")).toBeVisible();
}
