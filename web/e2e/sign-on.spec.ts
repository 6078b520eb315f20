import { expect, OWN_SERVER, test } from "./harness";
import { startProvider } from "./harness/provider";
import { ORDERS, treeItem } from "./harness/samples";
import { add, addAdmin, share } from "./harness/team";
import { button } from "./harness/wizard";

test("single sign-on finds an invited user by a verified address", OWN_SERVER, async ({ page, context, loadbay }) => {
  const email = "ann@example.com";
  const stopProvider = await startProvider(loadbay, {
    ann: { email, email_verified: true },
    bo: { email, email_verified: false },
  });
  await addAdmin(loadbay);
  const ann = await add(loadbay, "users", { name: email });
  await share(loadbay, await add(loadbay, "folders", { name: "Sales", connections: [] }), { [ann]: "view" });
  await loadbay.import("orders.csv", ORDERS, { folder: "Sales" });

  async function signOn(login: string) {
    await context.clearCookies();
    await button(page, "Use single sign-on").click();
    await page.getByPlaceholder("Enter any login").fill(login);
    await page.getByPlaceholder("and password").fill("any");
    await button(page, "Sign-in").click();
    await button(page, "Continue").click();
    await expect(button(page, "Sign out")).toBeVisible();
  }

  await page.goto(loadbay.url);
  await signOn("bo");
  await button(page, "Sign out").click();
  await signOn("ann");
  await expect(treeItem(page, "orders")).toBeVisible();

  for (const disabled of [true, false]) await loadbay.api("PUT", `/api/users/${ann}`, { disabled });
  await page.reload();
  await signOn("ann");
  await expect(treeItem(page, "orders")).toBeVisible();
  expect(await loadbay.api("GET", "/api/users")).toMatchObject({
    items: [{ id: ann, usesOidc: true }, { name: "bo (sso)" }, { name: "root" }],
  });
  stopProvider();
});
