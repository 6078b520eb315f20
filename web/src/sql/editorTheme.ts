import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** The editor in the app's own tokens, so that it follows the theme. */
export const editorTheme = [
  EditorView.theme({
    "&": { height: "100%" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { font: "13px / 1.6 var(--font-mono)" },
    ".cm-content": { padding: "10px 0", caretColor: "var(--text)" },
    ".cm-gutters": { border: "none", background: "var(--surface)", color: "var(--text-faint)" },
    ".cm-lineNumbers .cm-gutterElement": { minWidth: "40px", padding: "0 10px" },
    ".cm-placeholder": { color: "var(--text-faint)" },
    ".cm-tooltip": {
      padding: "4px",
      border: "none",
      borderRadius: "var(--radius)",
      background: "var(--surface-raised)",
      boxShadow: "var(--shadow)",
    },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--font-mono)" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "4px 8px", borderRadius: "4px" },
    ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--surface-active)", color: "var(--text)" },
    ".cm-completionMatchedText": { color: "var(--accent)", textDecoration: "none" },
    ".cm-completionDetail": { marginLeft: "12px", color: "var(--text-muted)", fontStyle: "normal" },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.keyword, tags.typeName], color: "var(--accent)" },
      { tag: tags.string, color: "var(--success)" },
      { tag: tags.special(tags.string), color: "var(--text)" },
      { tag: [tags.number, tags.bool, tags.null], color: "var(--warning)" },
      { tag: tags.comment, color: "var(--text-faint)" },
    ]),
  ),
];
