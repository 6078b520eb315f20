import styles from "./DataGrid.module.css";

const LONGEST_DRAWN = 300;

/** A value on one line. NULL and the empty string are faint, and look unlike each other and any text. */
export function Value({ value }: { value: string | null | undefined }) {
  if (value === undefined) return null;
  if (value === null) return <span className={styles.absent}>NULL</span>;
  if (value === "") return <span className={styles.absent}>empty</span>;
  const cut = value.length > LONGEST_DRAWN ? `${value.slice(0, LONGEST_DRAWN)}…` : value;
  return <span className={styles.value}>{cut.replace(/\r\n|[\r\n]/g, " ↵ ")}</span>;
}
