import { Download, Ellipsis, FileUp, Layers, Trash2, X } from "lucide-react";
import { api, download } from "../api";
import type { Reading } from "../import/model";
import { apply, removeAfterAsking } from "../team/forms";
import { Field, IconButton, Menu, Select, TextInput, type MenuItem } from "../ui";
import { bytes, capitalised, plural } from "../ui/format";
import { useStore } from "../ui/store";
import { chooseFiles } from "../uploads";
import { plainWords } from "../words";
import { aliasFor, readSource, sendFile, setSwap, swaps } from "./files";
import styles from "./flows.module.css";
import { answered, type Answer, type Flow, type Source } from "./queries";

const TYPES = ["text", "integer", "decimal", "double", "boolean", "date", "time", "timestamp", "timestamptz", "json"];

/** A source as it is now: its file, its sheet and its columns. */
export function SourceCard({ flow, source, maySwap }: { flow: Flow; source: Source; maySwap: boolean }) {
  const { alias, file, entry, report, version } = source;
  const { id } = flow;
  const mayEdit = flow.level === "edit";
  const reading: Reading = report.read;
  const swap = useStore(swaps)[id]?.find((each) => each.alias === alias);
  const answer = (given: Answer) => apply(readSource(flow, alias, answered({}, given)));
  const choose = (option: string, value: string) => answer({ option, value, meaning: "" });
  const otherSheets = mayEdit
    ? (reading.sheets ?? []).filter(({ name, hidden }) => !hidden && name !== source.sheet)
    : [];
  const more: MenuItem[] = [
    { label: "Download the file", icon: Download, onSelect: () => download(`/api/flows/${id}/files/${file.id}`) },
    ...otherSheets.map(({ name }) => ({
      label: `Add the sheet ${name}`,
      icon: Layers,
      onSelect: () =>
        apply(readSource(flow, aliasFor(flow, name), { sameFileAs: alias, entry, options: { sheet: [name] } })),
    })),
    mayEdit && {
      label: "Remove…",
      icon: Trash2,
      danger: true,
      onSelect: () =>
        removeAfterAsking(alias, "A query that reads it cannot run until it is changed.", () =>
          api.DELETE("/api/flows/{id}/sources/{alias}", { params: { path: { id, alias }, query: { version } } }),
        ),
    },
  ];
  const remarks = [
    ...report.changes.map((change) => `${capitalised(change)}, since the last file.`),
    ...report.notes,
    ...report.faults.map(({ message }) => message),
  ];

  return (
    <>
      <div className={styles.line}>
        <h3 className="truncate">{alias}</h3>
        {maySwap && (
          <IconButton
            icon={FileUp}
            size="small"
            label={`Swap the file of ${alias}`}
            onClick={() => void chooseFiles(false).then(([chosen]) => chosen && sendFile(flow, chosen, alias))}
          />
        )}
        <Menu items={more}>
          <IconButton icon={Ellipsis} size="small" label={`More for ${alias}`} />
        </Menu>
      </div>
      <p className="muted">
        {[
          entry ? `${file.name}/${entry}` : file.name,
          !mayEdit && source.sheet,
          plural(report.rows.inserted, "row"),
          bytes(file.size),
        ]
          .filter(Boolean)
          .join(" · ")}
        {report.rows.rejected > 0 && ` · ${plural(report.rows.rejected, "bad row")} left out`}
      </p>
      {swap && (
        <div className={styles.line}>
          <span>The next run reads {swap.name}.</span>
          <IconButton icon={X} size="small" label="Keep the present file" onClick={() => setSwap(id, alias)} />
        </div>
      )}
      {mayEdit && <SheetField reading={reading} onAnswer={answer} />}
      {remarks.map((remark, index) => (
        <p key={index} className={styles.remark}>
          {plainWords(remark)}
        </p>
      ))}
      <details>
        <summary>{plural(report.columns.length, "column")}</summary>
        <ul className={styles.columns}>
          {report.columns.map(({ name, type }) => (
            <li key={name}>
              <span className="truncate" title={name}>
                {name}
              </span>
              {mayEdit ? (
                <Select
                  aria-label={`Type of ${name}`}
                  value={type}
                  options={[...new Set([type, ...TYPES])].map((value) => ({ value, label: value }))}
                  onChange={(chosen) => choose("type", `${name}=${chosen}`)}
                />
              ) : (
                <span className="muted">{type}</span>
              )}
            </li>
          ))}
        </ul>
        {mayEdit && reading.header !== undefined && (
          <Field label="Header row" hint="A number, or none.">
            <TextInput value={String(reading.header)} onCommit={(row) => choose("header", row)} />
          </Field>
        )}
      </details>
    </>
  );
}

/** Nothing, unless there is another sheet to choose. */
export function SheetField({
  reading: { sheet = "", sheets = [] },
  onAnswer,
}: {
  reading: Reading;
  onAnswer: (answer: Answer) => void;
}) {
  if (sheets.every(({ name }) => name === sheet)) return null;
  return (
    <Field label="Sheet">
      <Select
        value={sheet}
        options={[
          ...(sheet ? [] : [{ value: "", label: "Choose one", disabled: true }]),
          ...sheets.map(({ name, hidden }) => ({ value: name, label: hidden ? `${name} (hidden)` : name })),
        ]}
        onChange={(value) => onAnswer({ option: "sheet", value, meaning: "" })}
      />
    </Field>
  );
}
