import { queryOptions, useMutation, useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { api, data, queryClient, refreshStored } from "../api";
import { addConnection, connectionActions, ConnectionMarks, useConnections, WAREHOUSE } from "../connections";
import { Button, ErrorState, Field, LoadingState, TextInput, toast } from "../ui";
import { optionLabel } from "../words";
import { Listing, Panel } from "./Listing";
import styles from "./team.module.css";

export function ConnectionsPage() {
  return (
    <Panel
      title="Connections"
      about="The databases that files can go into."
      action={
        <Button variant="primary" icon={Plus} onClick={addConnection}>
          Add a connection
        </Button>
      }
    >
      <Listing
        list={useConnections()}
        empty="There are no connections."
        nameOf={({ name }) => name}
        columns={{
          Address: ({ url }) => (url === WAREHOUSE ? "Built in" : url),
          Marks: ({ name }) => <ConnectionMarks name={name} />,
        }}
        menu={connectionActions}
      />
    </Panel>
  );
}

const limitsQuery = queryOptions({ queryKey: ["stored", "limits"], queryFn: () => data(api.GET("/api/limits")) });

async function setLimit({ name: changed, text }: { name: string; text: string }) {
  const { items, version } = await queryClient.query({ ...limitsQuery, staleTime: "static" });
  const set = items
    .filter(({ fixed }) => !fixed)
    .map(({ name, value = "" }) => [name, name === changed ? text : value] as const);
  const body = { limits: Object.fromEntries(set.filter(([, value]) => value)) };
  await api.PUT("/api/limits", { params: { query: { version } }, body });
  toast("Saved");
  await refreshStored();
}

export function LimitsPage() {
  const { data: limits, error, refetch } = useQuery(limitsQuery);
  // One at a time, so that each starts from the version that the last has left.
  const saving = useMutation({ scope: { id: "limits" }, mutationFn: setLimit });
  if (!limits) return error ? <ErrorState error={error} onRetry={refetch} /> : <LoadingState />;
  return (
    <Panel
      title="Limits"
      about="Past a limit, Loadbay refuses at once and names it. Write sizes as 2GiB and times as 90s, 20m, 2h or 30d."
    >
      <div className={styles.limits}>
        {limits.items.map(({ name, value = "", byDefault, fixed }) => (
          <Field key={name} label={optionLabel(name)} hint={fixed && "Fixed when the server was started."}>
            <TextInput
              value={value}
              placeholder={byDefault}
              disabled={fixed}
              onCommit={(text) => saving.mutate({ name, text: text.trim() })}
            />
          </Field>
        ))}
      </div>
    </Panel>
  );
}
