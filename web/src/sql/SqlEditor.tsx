import { acceptCompletion, autocompletion, closeBrackets, closeCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { EditorView, keymap, lineNumbers, placeholder, tooltips } from "@codemirror/view";
import { getNonce } from "get-nonce";
import { useEffect, useEffectEvent, useRef } from "react";
import { editorTheme } from "./editorTheme";
import styles from "./sql.module.css";
import { completionSources, DIALECTS, type DialectName } from "./sqlLanguage";
import type { KnownTable } from "./useKnownTables";

interface SqlEditorProps {
  /** Read once: from then on the editor holds the text. */
  text: string;
  dialect: DialectName;
  tables: KnownTable[];
  onChange: (text: string) => void;
  /** Given the selection, or else the whole text. */
  onRun: (sql: string) => void;
}

export default function SqlEditor({ text, dialect, tables, onChange, onRun }: SqlEditorProps) {
  const parent = useRef<HTMLDivElement>(null);
  const latest = useEffectEvent(() => ({ text, tables, onChange, onRun }));

  useEffect(() => {
    function run(view: EditorView) {
      const { from, to } = view.state.selection.main;
      closeCompletion(view);
      latest().onRun(view.state.sliceDoc(from, to).trim() || view.state.sliceDoc());
      return true;
    }

    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: latest().text,
      selection: { anchor: latest().text.length },
      extensions: [
        EditorView.cspNonce.of(getNonce() ?? ""),
        EditorView.contentAttributes.of({ "aria-label": "SQL query", tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) latest().onChange(state.sliceDoc());
        }),
        EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
        keymap.of([
          { key: "Mod-Enter", run },
          { key: "Tab", run: acceptCompletion },
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        DIALECTS[dialect].language,
        autocompletion({ icons: false, override: completionSources(dialect, () => latest().tables) }),
        tooltips({ position: "fixed" }),
        placeholder("select * from …"),
        closeBrackets(),
        lineNumbers(),
        history(),
        editorTheme,
      ],
    });
    view.focus();
    return () => view.destroy();
  }, [dialect]);

  return <div ref={parent} className={styles.fill} />;
}

/** Left to itself, Chrome would keep the replaced text's colour in an inline style, which the page's policy forbids. */
function typeOverSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}
