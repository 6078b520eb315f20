package dev.loadbay.formats;

import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.read.Scan;
import dev.loadbay.core.read.Source;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** A source whose report also says something about the file that it came in. */
record NotedSource(Source source, String note) implements Source {
    @Override
    public Layout layout() {
        Layout own = source.layout();
        return new Layout(
                own.columns(),
                own.shape(),
                own.details(),
                Stream.concat(Stream.of(note), own.notes().stream()).toList(),
                own.questions());
    }

    @Override
    public List<RawRow> rowsAbove() {
        return source.rowsAbove();
    }

    @Override
    public Scan scan() throws IOException {
        return source.scan();
    }

    @Override
    public String place(long line) {
        return source.place(line);
    }

    @Override
    public String place(long line, int column) {
        return source.place(line, column);
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
