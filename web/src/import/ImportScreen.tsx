import { useQuery } from "@tanstack/react-query";
import { FileX } from "lucide-react";
import { EmptyState, ErrorState, LoadingState } from "../ui";
import { CheckStep } from "./check/CheckStep";
import { draftsQuery } from "./drafts";
import { FileStep } from "./file/FileStep";
import { MapStep } from "./map/MapStep";
import type { SavedDraft } from "./model";
import { ResultStep } from "./result/ResultStep";
import { StepStrip } from "./StepStrip";
import { UploadPane } from "./upload/UploadPane";
import { useWizard, type Wizard } from "./useWizard";
import styles from "./wizard.module.css";

const SCREENS = { file: FileStep, map: MapStep, check: CheckStep };

export function ImportScreen({ id }: { id: string }) {
  const { data: drafts, error, refetch } = useQuery(draftsQuery);
  const saved = drafts?.find((draft) => draft.id === id);
  if (saved) return <OpenImport saved={saved} />;
  if (error) return <ErrorState error={error} onRetry={refetch} />;
  if (!drafts) return <LoadingState />;
  return (
    <EmptyState icon={FileX} title="This import has been closed">
      If it was run, the history has it.
    </EmptyState>
  );
}

function OpenImport({ saved }: { saved: SavedDraft }) {
  const wizard = useWizard(saved);
  return (
    <div className={styles.wizard}>
      <h1 className="visually-hidden">{saved.draft.title}</h1>
      <StepStrip wizard={wizard} />
      {wizard.isUploaded ? <CurrentStep wizard={wizard} /> : <UploadPane saved={saved} />}
    </div>
  );
}

function CurrentStep({ wizard }: { wizard: Wizard }) {
  const { step, review, previewError } = wizard;
  if (step === "import") return <ResultStep wizard={wizard} />;
  if (!review) {
    return previewError ? (
      <ErrorState title="The file could not be previewed" error={previewError} onRetry={wizard.previewAgain} />
    ) : (
      <LoadingState label="Reading the file…" />
    );
  }
  const Screen = SCREENS[step];
  return <Screen wizard={wizard} review={review} />;
}
