import { queryOptions, useQuery } from "@tanstack/react-query";
import { allPages, api, data, queryClient, type Schemas } from "../api";

export type Flow = Schemas["FlowDescription"];
export type Source = Schemas["SourceDescription"];
export type Options = Flow["options"];
export type Answer = Schemas["Answer"];

const POLL_MS = 700;

export function useFlows() {
  return useQuery({
    queryKey: ["stored", "flows"],
    queryFn: () => allPages((query) => data(api.GET("/api/flows", { params: { query } }))),
  });
}

export function flowQuery(id: string) {
  return queryOptions({
    queryKey: ["stored", "flow", id],
    queryFn: () => data(api.GET("/api/flows/{id}", { params: { path: { id } } })),
    refetchInterval: ({ state }) => (state.data?.arrivals.some(({ converting }) => converting) ? POLL_MS : false),
  });
}

/** Replies to changes that overlap may come in any order, so the flow is read again after each. */
export function refreshFlow(id: string) {
  return queryClient.invalidateQueries({ queryKey: flowQuery(id).queryKey });
}

export function withAnswer(options: Options | undefined, { option, value }: Answer): Options {
  const earlier = option === "sheet" ? [] : (options?.[option] ?? []);
  return { ...options, [option]: [...earlier, value ?? "true"] };
}

/** A request for a source's file, with one more answer. */
export function answered<Request extends { entry?: string; options?: Options }>(
  request: Request,
  answer: Answer,
): Request {
  return answer.option === "entry"
    ? { ...request, entry: answer.value }
    : { ...request, options: withAnswer(request.options, answer) };
}
