import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ConnectionMarks } from "../connections";
import { Callout, ErrorState, Facts, LoadingState, SidePanel } from "../ui";
import { bytes, capitalised, count, dateTime, duration } from "../ui/format";
import { describeOptions, errorWords, plainWords, valueLabel } from "../words";
import styles from "./history.module.css";
import { ImportActions } from "./ImportActions";
import { fileName, hasRows, importQuery, type PastImport } from "./queries";
import { StatusBadge } from "./StatusBadge";

export function ImportDetails({ id, onSelect }: { id: string; onSelect: (id: string) => void }) {
  const { data: entry, error, refetch } = useQuery({ ...importQuery(id), placeholderData: keepPreviousData });
  return (
    <SidePanel label="Details of the import">
      {error ? (
        <ErrorState error={error} onRetry={refetch} />
      ) : entry ? (
        <Details entry={entry} onSelect={onSelect} />
      ) : (
        <LoadingState />
      )}
    </SidePanel>
  );
}

function Details({ entry, onSelect }: { entry: PastImport; onSelect: (id: string) => void }) {
  const { rows, rowsBefore, rowsAfter, retryOf } = entry;
  const link = (id: string) => (
    <button key={id} type="button" className={styles.link} onClick={() => onSelect(id)}>
      {id}
    </button>
  );
  const read = Object.entries(entry.read).filter(([, value]) => typeof value !== "object");
  const plan = describeOptions({
    ...entry.options,
    ...Object.fromEntries(read.map(([name, value]) => [name.replace(/[A-Z]/g, "-$&").toLowerCase(), [String(value)]])),
    table: [],
    label: [],
    mode: [],
  });
  return (
    <>
      <header className={styles.heading}>
        <h2>{fileName(entry)}</h2>
        <div>
          <StatusBadge status={entry.status} />
          <ConnectionMarks name={entry.connectionName} />
        </div>
      </header>
      {entry.error && <Callout kind="error">{errorWords(entry.error)}</Callout>}
      <ImportActions entry={entry} />
      <Facts
        facts={[
          ["Label", entry.label],
          ["Table", entry.table],
          ["Connection", entry.connectionName ?? entry.connection],
          ["Mode", entry.mode && valueLabel("mode", entry.mode)],
          ["When", dateTime(entry.startedAt)],
          ["Who", entry.user],
          ["Undone by", entry.undoneBy],
          ["Erased", entry.erasedAt && `${dateTime(entry.erasedAt)}, by ${entry.erasedBy ?? ""}`],
          ["Took", entry.status !== "running" && duration(entry.seconds)],
          ["No undo", hasRows(entry) && entry.undoObstacle && capitalised(plainWords(entry.undoObstacle))],
        ]}
      />
      <section className={styles.section}>
        <h3>Rows</h3>
        <Facts
          facts={[
            ["Read", count(rows.read)],
            ["Inserted", count(rows.inserted)],
            ["Updated", count(rows.updated)],
            ["Skipped", count(rows.skipped)],
            ["Rejected", count(rows.rejected)],
            [
              "In the table",
              rowsBefore !== undefined && rowsAfter !== undefined && `${count(rowsBefore)} → ${count(rowsAfter)}`,
            ],
          ]}
        />
      </section>
      <section className={styles.section}>
        <h3>File</h3>
        <Facts
          facts={[
            ["Path", entry.file !== fileName(entry) && entry.file],
            ["Size", bytes(entry.size)],
            ["SHA-256", entry.sha256 && <code>{entry.sha256}</code>],
            ["Import id", <code>{entry.id}</code>],
            ["Rejects of", retryOf && link(retryOf)],
            ["Fixed rows in", entry.retries.length > 0 && entry.retries.map(link)],
          ]}
        />
      </section>
      <details className={styles.section}>
        <summary>The plan that was used</summary>
        <Facts facts={plan} />
        <ul>
          {[...entry.changes, ...entry.notes].map((line, index) => (
            <li key={index}>{capitalised(plainWords(line))}</li>
          ))}
        </ul>
        <ul>
          {entry.columns.map(({ source, name, type }) => (
            <li key={name}>
              {source === name ? name : `${source} → ${name}`} <span className="muted">{type}</span>
            </li>
          ))}
        </ul>
      </details>
    </>
  );
}
