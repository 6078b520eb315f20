import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { api, data } from "../api";
import { addConnection, connectionActions, ConnectionMarks, useConnections, WAREHOUSE } from "../connections";
import { Button, ErrorState, Field, LoadingState, TextInput, toast } from "../ui";
import { optionLabel } from "../words";
import { apply } from "./forms";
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

export function LimitsPage() {
  const {
    data: limits,
    error,
    refetch,
  } = useQuery({ queryKey: ["stored", "limits"], queryFn: async () => (await data(api.GET("/api/limits"))).items });
  if (!limits) return error ? <ErrorState error={error} onRetry={refetch} /> : <LoadingState />;
  const save = (changed: string, text: string) => {
    const set = limits
      .filter(({ fixed }) => !fixed)
      .map(({ name, value = "" }) => [name, name === changed ? text : value] as const);
    apply(
      api
        .PUT("/api/limits", { body: { limits: Object.fromEntries(set.filter(([, value]) => value)) } })
        .then(() => toast("Saved")),
    );
  };
  return (
    <Panel
      title="Limits"
      about="Past a limit, Loadbay refuses at once and names it. Write sizes as 2GiB and times as 90s, 20m, 2h or 30d."
    >
      <div className={styles.limits}>
        {limits.map(({ name, value = "", byDefault, fixed }) => (
          <Field key={name} label={optionLabel(name)} hint={fixed && "Fixed when the server was started."}>
            <TextInput
              value={value}
              placeholder={byDefault}
              disabled={fixed}
              onCommit={(text) => save(name, text.trim())}
            />
          </Field>
        ))}
      </div>
    </Panel>
  );
}
