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

export async function openSettings(page: Page, name: string) {
  await page
    .getByRole("button", { name: /^Settings/ })
    .first()
    .click();
  await page.getByRole("radio", { name }).click();
}

/** Adds the admin root, as whom `loadbay.api` acts from then on. */
export async function addAdmin(loadbay: Loadbay) {
  loadbay.token = (
    await loadbay.api<{ token: string }>("POST", "/api/setup", { name: "root", password: PASSWORD })
  ).token;
}

/** Adds to one of the API's lists, and gives the id. */
export async function add(loadbay: Loadbay, list: string, body: object): Promise<string> {
  return (await loadbay.api<{ id: string }>("POST", `/api/${list}`, body)).id;
}

/** `levels` are by the holder's id. */
export async function share(loadbay: Loadbay, folder: string, levels: Record<string, string>) {
  const grants = Object.entries(levels).map(([holder, level]) => ({ holder, level }));
  await loadbay.api("PUT", `/api/folders/${folder}/grants`, { grants });
}
