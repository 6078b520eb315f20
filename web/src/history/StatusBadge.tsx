import type { Schemas } from "../api";
import { Badge, type Tone } from "../ui";

export const STATUSES: Record<Schemas["Status"], { label: string; tone: Tone }> = {
  running: { label: "Running", tone: "accent" },
  done: { label: "Done", tone: "success" },
  partial: { label: "Partly done", tone: "warning" },
  skipped: { label: "Skipped", tone: "neutral" },
  refused: { label: "Refused", tone: "danger" },
  failed: { label: "Failed", tone: "danger" },
  unknown: { label: "Not yet known", tone: "warning" },
  cancelled: { label: "Cancelled", tone: "neutral" },
  undone: { label: "Undone", tone: "neutral" },
  superseded: { label: "Superseded", tone: "neutral" },
};

export function StatusBadge({ status }: { status: Schemas["Status"] }) {
  return <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>;
}
