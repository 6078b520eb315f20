package dev.loadbay.formats.json;

import dev.loadbay.core.FileKind;
import dev.loadbay.core.Job;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Content;
import dev.loadbay.core.read.Format;
import dev.loadbay.core.read.Source;
import java.io.IOException;
import java.util.List;

/** JSON: an array of objects, perhaps in an envelope, or objects one after another. */
public final class JsonFormat implements Format {
    private static final int CHUNK_SIZE = 1 << 20;

    private final int chunkSize;

    public JsonFormat() {
        this(CHUNK_SIZE);
    }

    /** The size of the chunks changes only the speed. */
    JsonFormat(int chunkSize) {
        this.chunkSize = chunkSize;
    }

    @Override
    public List<FileKind> kinds() {
        return List.of(FileKind.of("JSON", "json"), FileKind.of("JSON lines", "ndjson", "jsonl"));
    }

    @Override
    public boolean recognises(Content content, byte[] head) throws IOException {
        boolean named = kinds().stream().anyMatch(kind -> kind.isEndingOf(content.name()));
        if (startsWithBracket(head)) {
            return named || Opening.of(content, head).isJson();
        }
        return named && Opening.of(content, head).isJsonWithoutBracket();
    }

    /** Looks past white space, and past the bytes that byte order marks and wide encodings put first. */
    private static boolean startsWithBracket(byte[] head) {
        for (byte value : head) {
            if (" \t\r\n\0\u00ef\u00bb\u00bf\u00fe\u00ff".indexOf(value & 0xFF) < 0) {
                return value == '[' || value == '{';
            }
        }
        return false;
    }

    @Override
    public Source open(Content content, Options options, Job job) throws IOException {
        return new JsonSource(content, options, job, chunkSize);
    }
}
