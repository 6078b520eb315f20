package dev.loadbay.formats.json;

import dev.loadbay.core.read.Content;
import dev.loadbay.formats.text.Lines;
import dev.loadbay.formats.text.TextEncoding;
import java.io.IOException;

/** A file as text in one encoding. {@code adopter} takes the right one, should this prove wrong. */
record JsonText(Content content, TextEncoding encoding, TextEncoding.Adopter adopter) {
    Content.Bytes open() throws IOException {
        return encoding.open(content);
    }

    RuntimeException misfit(String place) {
        return encoding.misfit(place, content, adopter);
    }

    /** Names the line of an offset in {@link #open}, by reading up to it again. */
    String placeOf(long offset) throws IOException {
        long line = 1;
        try (Content.Bytes bytes = open()) {
            byte[] block = new byte[1 << 16];
            boolean afterReturn = false;
            for (long left = offset; left > 0; left -= block.length) {
                int read = bytes.stream().readNBytes(block, 0, (int) Math.min(left, block.length));
                line += Lines.count(block, 0, read) - (afterReturn && block[0] == '\n' ? 1 : 0);
                afterReturn = block[block.length - 1] == '\r';
            }
        }
        return "line " + line;
    }
}
