import { toastError } from "../ui/toast";
import { api, data } from "./client";

/** Has the browser save what an API path gives. A link cannot carry the token, so it carries a ticket. */
export function download(path: string, query?: Record<string, string>) {
  const body = { path: query ? `${path}?${new URLSearchParams(query).toString()}` : path };
  data(api.POST("/api/tickets", { body })).then(({ url }) => {
    Object.assign(document.createElement("a"), { href: url, download: "" }).click();
  }, toastError);
}
