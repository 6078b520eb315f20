package dev.loadbay.formats.avro;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.loadbay.core.FileKind;
import dev.loadbay.core.Job;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Content;
import dev.loadbay.core.read.Format;
import dev.loadbay.core.read.Source;
import dev.loadbay.formats.typed.TypedSource;
import java.io.IOException;
import java.util.List;

/** Avro container files. */
public final class AvroFormat implements Format {
    static final String MAGIC = "Obj\u0001";

    @Override
    public List<FileKind> kinds() {
        return List.of(FileKind.of("Avro", "avro"));
    }

    @Override
    public boolean recognises(Content content, byte[] head) {
        return new String(head, 0, Math.min(head.length, MAGIC.length()), ISO_8859_1).equals(MAGIC);
    }

    @Override
    public Source open(Content content, Options options, Job job) throws IOException {
        return new TypedSource(new AvroFile(content.file(), options), options, job);
    }
}
