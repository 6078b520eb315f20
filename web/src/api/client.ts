import createClient from "openapi-fetch";
import { ApiError, type Problem } from "./ApiError";
import { refreshStored } from "./queryClient";
import { awaitServer } from "./reachability";
import type { components, paths } from "./schema";
import { authHeaders, isSignedOut } from "./session";

export type Schemas = components["schemas"];

/** Every call throws an `ApiError` unless it succeeds. Wrap one in `data` to get its body. */
export const api = createClient<paths>({ fetch: send });

export async function data<T>(call: Promise<{ data?: T }>): Promise<T> {
  return (await call).data as T;
}

async function send(request: Request): Promise<Response> {
  for (const [name, value] of Object.entries(authHeaders())) request.headers.set(name, value);
  const response = await fetch(request).catch((failure: unknown) => {
    if (request.signal.aborted) throw failure;
    void awaitServer();
    throw new ApiError({ status: 0, code: "unreachable", detail: "Loadbay's server did not answer." });
  });
  if (response.ok) return response;
  if (response.status === 401) isSignedOut.set(true);
  const problem = (await response.json().catch(() => ({}))) as Partial<Problem>;
  // The page has proved to be out of date.
  if (problem.code === "edit_conflict") void refreshStored();
  throw new ApiError({ ...problem, status: response.status });
}
