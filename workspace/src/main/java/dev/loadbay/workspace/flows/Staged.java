package dev.loadbay.workspace.flows;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.workspace.Upload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Holds the files of one change or run, and closes them together. */
public final class Staged implements AutoCloseable {
    private final List<Upload> uploads = new ArrayList<>();
    private final List<Conversion> conversions = new ArrayList<>();

    public Upload hold(Upload upload) {
        uploads.add(upload);
        return upload;
    }

    public Conversion add(Conversion conversion) {
        conversions.add(conversion);
        return conversion;
    }

    /** Those that were not refused. Refuses two for one source. */
    public List<Conversion> files() {
        List<Conversion> files = conversions.stream()
                .filter(file -> file.report().error() == null)
                .toList();
        Set<String> aliases = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Conversion file : files) {
            if (!aliases.add(file.source().alias())) {
                throw new Refusal(Code.USAGE, "The source " + file.source().alias() + " is given twice.");
            }
        }
        return files;
    }

    @Override
    public void close() throws IOException {
        for (Conversion conversion : conversions) {
            conversion.close();
        }
        for (Upload upload : uploads) {
            upload.close();
        }
    }
}
