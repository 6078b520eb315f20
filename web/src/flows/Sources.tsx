import { useQuery } from "@tanstack/react-query";
import { FileUp, X } from "lucide-react";
import { useEffect } from "react";
import { api, data, type Schemas } from "../api";
import type { Reading } from "../import/model";
import { fileTaker } from "../shell/FileDrop";
import { useMe } from "../team";
import { apply } from "../team/forms";
import { Button, IconButton, ProgressBar, toastError } from "../ui";
import { useStore } from "../ui/store";
import { chooseFiles } from "../uploads";
import { readSource, sendFile, sending } from "./files";
import styles from "./flows.module.css";
import { answered, type Answer, type Flow } from "./queries";
import { Refused } from "./Refused";
import { SheetField, SourceCard } from "./SourceCard";

/** A flow's sources, each with the file that is on its way to it. */
export function Sources({ flow }: { flow: Flow }) {
  const mayEdit = flow.level === "edit";
  const maySwap = useMe().mayUpload && flow.level !== "view";
  const files = useStore(sending).filter((file) => file.flow === flow.id);
  const aliases = new Set([...flow.sources, ...flow.arrivals, ...files].map(({ alias }) => alias));

  useEffect(() => {
    if (!maySwap) return;
    fileTaker.set((target) => {
      const alias = target.closest<HTMLElement>("[data-source]")?.dataset.source;
      if (alias) {
        const take = ([file, second]: File[]) =>
          file && !second ? sendFile(flow, file, alias) : toastError("A source has one file.");
        return { hint: `Drop to swap the file of ${alias}`, take };
      }
      if (!mayEdit || !target.closest("main")) return undefined;
      return { hint: "Drop to add a source", take: (dropped) => dropped.forEach((file) => sendFile(flow, file)) };
    });
    return () => fileTaker.set(undefined);
  }, [flow, mayEdit, maySwap]);

  return (
    <section className={styles.section}>
      <h2>Sources</h2>
      {[...aliases].map((alias) => {
        const source = flow.sources.find((each) => each.alias === alias);
        const arrival = flow.arrivals.find((each) => each.alias === alias);
        const file = files.find((each) => each.alias === alias);
        return (
          <div key={alias} className={styles.source} role="group" aria-label={`Source ${alias}`} data-source={alias}>
            {source ? <SourceCard flow={flow} source={source} maySwap={maySwap} /> : <h3>{alias}</h3>}
            {file && !arrival?.converting ? (
              <Working doing={`Sending ${file.name}`} progress={file.progress} onCancel={() => file.stop.abort()} />
            ) : (
              arrival && <Arriving flow={flow} arrival={arrival} />
            )}
          </div>
        );
      })}
      {mayEdit && (
        <Button
          icon={FileUp}
          onClick={() => void chooseFiles(true).then((chosen) => chosen.forEach((file) => sendFile(flow, file)))}
        >
          Add files…
        </Button>
      )}
    </section>
  );
}

function Working({ doing, progress, onCancel }: { doing: string; progress: number; onCancel?: () => void }) {
  return (
    <>
      <div className={styles.line}>
        <span className="truncate muted">{doing}…</span>
        {onCancel && <IconButton icon={X} size="small" label="Cancel" onClick={onCancel} />}
      </div>
      <ProgressBar label={doing} value={progress > 0 && progress < 1 ? progress : undefined} />
    </>
  );
}

function Arriving({ flow, arrival }: { flow: Flow; arrival: Schemas["ArrivalDescription"] }) {
  const { id, level } = flow;
  const { alias, fileName = "a new file", request, refused } = arrival;
  const dismiss =
    level === "edit"
      ? () => apply(api.DELETE("/api/flows/{id}/arrivals/{alias}", { params: { path: { id, alias } } }))
      : undefined;
  if (arrival.converting)
    return <Working doing={`Converting ${fileName}`} progress={arrival.progress} onCancel={dismiss} />;
  if (!request || !refused) {
    return (
      <div className={styles.line}>
        <span className="muted">Someone's new file was not taken.</span>
        {dismiss && <IconButton icon={X} size="small" label="Dismiss" onClick={dismiss} />}
      </div>
    );
  }
  const answer = (given: Answer) => apply(readSource(flow, alias, answered(request, given)));
  const asksNothing = refused.questions.length === 0;
  return (
    <>
      <p className="truncate muted">New file: {fileName}</p>
      {request.upload && <SheetsOfUpload upload={request.upload} reading={refused.read} onAnswer={answer} />}
      <Refused title="This file was not taken" report={refused} onAnswer={answer}>
        {refused.error?.code === "not_found" && request.upload && (
          <Button size="small" onClick={() => answer({ option: "sheet", value: "1", meaning: "" })}>
            Read its first sheet
          </Button>
        )}
        {asksNothing && (
          <Button size="small" onClick={() => apply(readSource(flow, alias, request))}>
            Try again
          </Button>
        )}
        {asksNothing && (
          <Button size="small" onClick={() => answer({ option: "forget-recipe", meaning: "" })}>
            Forget earlier choices
          </Button>
        )}
        <Button size="small" variant="ghost" onClick={dismiss}>
          Dismiss
        </Button>
      </Refused>
    </>
  );
}

/** A workbook that could not be read has no list of sheets in its report. */
function SheetsOfUpload({
  upload,
  reading,
  onAnswer,
}: {
  upload: string;
  reading: Reading;
  onAnswer: (answer: Answer) => void;
}) {
  const { data: tables } = useQuery({
    queryKey: ["sheets", upload],
    queryFn: () => data(api.GET("/api/uploads/{id}/tables", { params: { path: { id: upload } } })),
    enabled: !reading.sheets,
  });
  const listed = tables?.items.flatMap(({ sheet }) => (sheet ? [{ name: sheet, hidden: false }] : []));
  return <SheetField reading={{ sheets: listed, ...reading }} onAnswer={onAnswer} />;
}
