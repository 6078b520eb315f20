package dev.loadbay.formats.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cell as the XML describes it. Whoever parses it sets the fields, then hands over its value. For one thread. */
final class XlsxCell {
    enum Type {
        NUMBER("n"),
        SHARED_TEXT("s"),
        BOOLEAN("b"),
        FORMULA_TEXT("str"),
        INLINE_TEXT("inlineStr"),
        ERROR("e"),
        ISO_MOMENT("d");

        static final List<Type> ALL = List.of(values());

        /** The value of the attribute t. */
        final String code;

        Type(String code) {
            this.code = code;
        }

        static Type of(@Nullable String code) {
            for (Type type : ALL) {
                if (type.code.equals(code)) {
                    return type;
                }
            }
            return NUMBER;
        }
    }

    int column;
    int style;
    Type type = Type.NUMBER;
    boolean hasFormula;

    private final CellSpeller speller;

    private final FormulaResults results;

    XlsxCell(CellSpeller speller, FormulaResults results) {
        this.speller = speller;
        this.results = results;
    }

    /** Becomes a cell without attributes, which lies right of the last one. */
    void advance() {
        column++;
        style = 0;
        type = Type.NUMBER;
        hasFormula = false;
    }

    void putNoValue() {
        if (hasFormula) {
            speller.missingResult(column);
        }
    }

    void putValue(byte[] text, int start, int end) {
        if (start == end) {
            putEmpty(text);
            return;
        }
        if (hasFormula && results.isPlaceholder(text, start, end)) {
            putNoValue();
            return;
        }
        switch (type) {
            case NUMBER -> speller.number(column, style, text, start, end);
            case SHARED_TEXT -> speller.sharedText(column, style, index(text, start, end));
            case BOOLEAN -> speller.bool(column, text[start] != '0' && (text[start] | ' ') != 'f');
            case FORMULA_TEXT, INLINE_TEXT -> speller.text(column, style, text, start, end);
            case ERROR -> speller.error(column, new String(text, start, end - start, UTF_8));
            case ISO_MOMENT -> speller.isoMoment(column, style, new String(text, start, end - start, UTF_8));
        }
    }

    private void putEmpty(byte[] text) {
        if (type == Type.INLINE_TEXT && !hasFormula) {
            speller.text(column, style, text, 0, 0);
        } else if (!isText()) {
            putNoValue();
        }
    }

    boolean isText() {
        return type == Type.INLINE_TEXT || type == Type.FORMULA_TEXT;
    }

    /** -1 if the text is no index. */
    private static int index(byte[] text, int start, int end) {
        int index = 0;
        for (int at = start; at < end; at++) {
            int digit = text[at] - '0';
            if (digit < 0 || digit > 9 || at - start > 8) {
                return -1;
            }
            index = index * 10 + digit;
        }
        return index;
    }
}
