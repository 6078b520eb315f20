import { KeyRound } from "lucide-react";
import { EmptyState } from "../ui";
import styles from "./Shell.module.css";

export function SignIn() {
  return (
    <main className={styles.shell}>
      <h1 className="visually-hidden">Loadbay</h1>
      <EmptyState icon={KeyRound} title="Open Loadbay from its link">
        When <code>loadbay serve</code> started, it printed a link. That link is the key to your data: open it in this
        browser to get in.
      </EmptyState>
    </main>
  );
}
