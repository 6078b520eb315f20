import { Copy } from "lucide-react";
import { Button } from "../Button";
import { Callout } from "../Callout";
import { Dialog } from "../Dialog";
import { plural } from "../format";
import { Spacer } from "../Screen";
import { copyText } from "../toast";
import styles from "./DataGrid.module.css";
import { Value } from "./Value";

interface ValueDialogProps {
  title: string;
  value: string | null;
  hint?: string;
  onClose: () => void;
}

/** A cell's whole value. */
export function ValueDialog({ title, value, hint, onClose }: ValueDialogProps) {
  return (
    <Dialog
      title={title || "Value"}
      onClose={onClose}
      actions={
        value && (
          <>
            <span className="muted">{plural(Array.from(value).length, "character")}</span>
            <Spacer />
            <Button icon={Copy} onClick={() => copyText(value)}>
              Copy
            </Button>
          </>
        )
      }
    >
      {hint && <Callout>{hint}</Callout>}
      <pre className={styles.whole} tabIndex={0}>
        {value || <Value value={value} />}
      </pre>
    </Dialog>
  );
}
