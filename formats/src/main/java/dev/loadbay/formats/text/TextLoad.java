package dev.loadbay.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.Rows;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.load.RowCounts;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;

/** Writes rows to a text file. Workers spell their batches in parallel, and the file takes them in order. */
public final class TextLoad implements Load {
    /** Spells rows. Each worker has its own. */
    public interface Speller {
        void spell(Rows rows) throws IOException;
    }

    private final OutputStream file;
    private final Function<ByteSink, Speller> spellers;
    private final String between;
    private final String after;
    private boolean started;

    /** The file gets {@code before}, then the batches with {@code between} between them, then {@code after}. */
    public TextLoad(Path path, String before, String between, String after, Function<ByteSink, Speller> spellers)
            throws IOException {
        this.spellers = spellers;
        this.between = between;
        this.after = after;
        file = Files.newOutputStream(path);
        file.write(before.getBytes(UTF_8));
    }

    @Override
    public Writer newWriter() {
        ByteSink text = new ByteSink();
        Speller speller = spellers.apply(text);
        return rows -> {
            text.setSize(0);
            speller.spell(rows);
            return () -> {
                file.write((started ? between : "").getBytes(UTF_8));
                started = true;
                text.writeTo(file);
            };
        };
    }

    @Override
    public void commit(RowCounts counts) throws IOException {
        file.write(after.getBytes(UTF_8));
        file.close();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
