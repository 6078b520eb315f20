import { createRootRoute, createRoute, createRouter } from "@tanstack/react-router";
import { Compass } from "lucide-react";
import { FlowScreen } from "../flows/FlowScreen";
import { HistoryScreen } from "../history";
import { HomeScreen } from "../home/HomeScreen";
import { ImportScreen } from "../import";
import { RejectsScreen } from "../rejects";
import { SqlScreen } from "../sql/SqlScreen";
import { TableScreen } from "../table/TableScreen";
import { SettingsScreen } from "../team/SettingsScreen";
import { EmptyState, ErrorState } from "../ui";
import { Shell } from "./Shell";

const root = createRootRoute({ component: Shell });
const getParentRoute = () => root;

const home = createRoute({ getParentRoute, path: "/", component: HomeScreen });

const history = createRoute({
  getParentRoute,
  path: "/history",
  validateSearch: ({ id }: Partial<Record<string, string>>): { id?: string } => ({ id }),
  remountDeps: ({ search }) => search.id,
  component: function History() {
    return <HistoryScreen selected={history.useSearch().id} />;
  },
});

const draft = createRoute({
  getParentRoute,
  path: "/drafts/$id",
  component: function Draft() {
    return <ImportScreen id={draft.useParams().id} />;
  },
});

const rejects = createRoute({
  getParentRoute,
  path: "/imports/$id/rejects",
  component: function Rejects() {
    return <RejectsScreen importId={rejects.useParams().id} />;
  },
});

const sql = createRoute({
  getParentRoute,
  path: "/sql/$id",
  component: function Sql() {
    return <SqlScreen id={sql.useParams().id} />;
  },
});

const flow = createRoute({
  getParentRoute,
  path: "/flows/$id",
  component: function Flow() {
    return <FlowScreen id={flow.useParams().id} />;
  },
});

const table = createRoute({
  getParentRoute,
  path: "/table",
  validateSearch: (search: Partial<Record<string, string>>): { connection: string; table: string; view?: string } => ({
    connection: search.connection ?? "",
    table: search.table ?? "",
    view: search.view,
  }),
  remountDeps: ({ search }) => [search.connection, search.table],
  component: function Table() {
    return <TableScreen {...table.useSearch()} />;
  },
});

const settings = createRoute({
  getParentRoute,
  path: "/settings",
  validateSearch: (search: Partial<Record<string, string>>): { view?: string } => ({ view: search.view }),
  component: function Settings() {
    return <SettingsScreen {...settings.useSearch()} />;
  },
});

export function createAppRouter() {
  return createRouter({
    routeTree: root.addChildren([home, settings, history, draft, rejects, sql, flow, table]),
    // As plain text: by default a table named 2026 would become a number.
    parseSearch: (search) => Object.fromEntries(new URLSearchParams(search)),
    stringifySearch: (search: Record<string, string | undefined>) => {
      const given = Object.entries(search).filter((entry): entry is [string, string] => entry[1] !== undefined);
      return given.length > 0 ? `?${new URLSearchParams(given).toString()}` : "";
    },
    defaultRemountDeps: ({ params }) => params,
    defaultErrorComponent: ({ error }) => <ErrorState error={error} onRetry={() => location.reload()} />,
    defaultNotFoundComponent: () => <EmptyState icon={Compass} title="There is no such page" />,
  });
}

declare module "@tanstack/react-router" {
  interface Register {
    router: ReturnType<typeof createAppRouter>;
  }
}
