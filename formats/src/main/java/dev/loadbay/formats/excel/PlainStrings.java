package dev.loadbay.formats.excel;

import dev.loadbay.core.batch.Swar;

/** Reads shared texts that have no formatting runs. */
final class PlainStrings extends PlainXml {
    private static final long START = Swar.wordOf("<si><t");
    private static final long END = Swar.wordOf("</t></si");

    private final SharedStrings strings;

    PlainStrings(SharedStrings strings) {
        this.strings = strings;
    }

    @Override
    int element(int start) {
        int at = is(start, START, 6) ? otherAttributes(start + 6) : NOT_PLAIN;
        if (at == NOT_PLAIN || bytes[at] != '>') {
            return NOT_PLAIN;
        }
        int end = textEnd(at + 1, ' ');
        if (!is(end, END, 8) || bytes[end + 8] != '>') {
            return NOT_PLAIN;
        }
        strings.add(bytes, at + 1, end - at - 1);
        return end + 9;
    }
}
