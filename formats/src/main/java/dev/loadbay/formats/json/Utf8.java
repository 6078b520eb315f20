package dev.loadbay.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.batch.ByteSink;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import tools.jackson.core.JsonParser;

/** Writes the parser's characters as UTF-8. For one thread. */
final class Utf8 {
    private final CharsetEncoder encoder = UTF_8.newEncoder();

    /** Whether every surrogate is one of a pair. */
    static boolean isWellFormed(CharSequence text) {
        for (int at = 0; at < text.length(); at++) {
            char value = text.charAt(at);
            if (Character.isSurrogate(value)
                    && (++at == text.length() || !Character.isSurrogatePair(value, text.charAt(at)))) {
                return false;
            }
        }
        return true;
    }

    /** Adds the text of the parser's token. Returns false if it is not well formed. */
    boolean write(JsonParser parser, ByteSink out) throws IOException {
        char[] chars = parser.getStringCharacters();
        int start = parser.getStringOffset();
        int length = parser.getStringLength();
        byte[] bytes = out.reserve(length);
        int at = out.size();
        int bits = 0;
        for (int i = 0; i < length; i++) {
            char value = chars[start + i];
            bytes[at + i] = (byte) value;
            bits |= value;
        }
        if (bits >= 0x80) {
            return encode(CharBuffer.wrap(chars, start, length), out);
        }
        out.setSize(at + length);
        return true;
    }

    private boolean encode(CharBuffer text, ByteSink out) {
        ByteBuffer bytes = ByteBuffer.wrap(out.reserve(3 * text.length())).position(out.size());
        boolean fits = encoder.reset().encode(text, bytes, true).isUnderflow();
        out.setSize(bytes.position());
        return fits;
    }
}
