import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import Provider from "oidc-provider";
import type { Loadbay } from "./Loadbay";

/**
 * Starts a real identity provider, and Loadbay again as its client. It is told only its client and its people, whose claims
 * are by login, so it gives their addresses in UserInfo and not in the ID token. It takes any password. Gives the function that stops it.
 */
export async function startProvider(loadbay: Loadbay, people: Record<string, object>): Promise<() => void> {
  const server = createServer().listen(0, "127.0.0.1").unref();
  await once(server, "listening");
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const client = { client_id: "loadbay", client_secret: "of the client", redirect_uris: [`${loadbay.url}/signed-in`] };
  const provider = new Provider(issuer, {
    clients: [client],
    claims: { email: ["email", "email_verified"] },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...people[sub] }) }),
  });
  // Its pages would fetch a font from the internet, and it has no icon.
  provider.use(async (context, next) => {
    await next();
    if (context.path === "/favicon.ico") context.status = 204;
    if (typeof context.body === "string") context.body = context.body.replace(/@import url\(.*?\);/g, "");
  });
  const answer = provider.callback();
  server.on("request", (request, response) => void answer(request, response));
  await loadbay.useOther(issuer, {
    LOADBAY_OIDC_ISSUER: issuer,
    LOADBAY_OIDC_CLIENT_ID: client.client_id,
    LOADBAY_OIDC_CLIENT_SECRET: client.client_secret,
  });
  return () => server.close().closeAllConnections();
}
