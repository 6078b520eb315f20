package dev.loadbay.formats.excel;

import dev.loadbay.core.batch.Swar;
import java.io.IOException;

/**
 * A short cut past the XML parser for elements in the one spelling that nearly all writers use: no prefixes, no space
 * between tags, and text in printable ASCII without escapes. At anything else it gives up and consumes nothing, so the
 * parser decides what that element means.
 *
 * <p>Each step takes a position in the buffer and returns the one after what it read, or {@link #NOT_PLAIN}.
 */
abstract sealed class PlainXml permits PlainRows, PlainStrings {
    static final int NOT_PLAIN = -1;

    byte[] bytes = {};

    /** Reads one element. Returns false if the feed does not go on with a plain one. */
    final boolean read(XmlFeed feed) throws IOException {
        feed.topUp();
        bytes = feed.buffer;
        int start = feed.position;
        while (bytes[start] == '\n' || bytes[start] == '\r') {
            start++;
        }
        int end = element(start);
        if (end != NOT_PLAIN) {
            feed.position = end;
        }
        return end != NOT_PLAIN;
    }

    abstract int element(int start);

    /** Passes over attributes that have no bearing on the values. */
    final int otherAttributes(int start) {
        int at = start;
        while (bytes[at] == ' ') {
            for (int quotes = 0; quotes < 2; at++) {
                if (bytes[at] < ' ' || bytes[at] == '<' || bytes[at] == '>' || bytes[at] == '\'') {
                    return NOT_PLAIN;
                }
                quotes += bytes[at] == '"' ? 1 : 0;
            }
        }
        return at;
    }

    /** The first byte that is below {@code lowest}, is not ASCII, or may start a tag or an escape. */
    final int textEnd(int start, char lowest) {
        int at = start;
        for (byte next; (next = bytes[at]) >= lowest && next != '<' && next != '&'; at++) {
            if (next == '_' && bytes[at + 1] == 'x') {
                break;
            }
        }
        return at;
    }

    final boolean is(int at, long word, int length) {
        return Swar.firstBytes(Swar.word(bytes, at), length) == word;
    }
}
