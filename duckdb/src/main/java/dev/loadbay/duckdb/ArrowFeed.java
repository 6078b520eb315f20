package dev.loadbay.duckdb;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Background;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.type.DataType;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import org.apache.arrow.c.ArrowArrayStream;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/**
 * Feeds batches to one DuckDB statement, which runs on a thread of its own and reads them from {@link #VIEW}. Row order
 * is kept, and DuckDB compresses and writes on all cores. The connection is the statement's until this is finished or
 * closed.
 */
public final class ArrowFeed implements AutoCloseable {
    /** The view of the rows. Its columns are c0, c1 and so on. */
    public static final String VIEW = "temp.main.loadbay_feed";

    private final List<DataType> types;
    private final MemoryNeed memory;
    private final ArrowStream stream;
    private final CompletableFuture<Long> changedRows;
    private @Nullable NativeArray filling;

    public ArrowFeed(DuckDb database, List<DataType> types, String statement, @Nullable Object... parameters) {
        this.types = types;
        memory = database.memory();
        stream = new ArrowStream(types);
        database.afterClose(stream::close);
        changedRows = Background.supply("duckdb", () -> {
            try {
                ((DuckDBConnection) database.sql().connection())
                        .registerArrowStream("loadbay_feed", ArrowArrayStream.wrap(stream.address()));
                return database.sql().execute(statement, parameters);
            } finally {
                stream.breakOff();
            }
        });
    }

    /** The view's columns, for a select list. */
    public static String columns(int count) {
        return IntStream.range(0, count).mapToObj(i -> "c" + i).collect(joining(", "));
    }

    public Load.Writer newWriter() {
        List<PackedColumn> packed = types.stream().map(PackedColumn::new).toList();
        return rows -> {
            for (int i = 0; i < packed.size(); i++) {
                packed.get(i).pack(rows.columns().get(i), rows.count());
            }
            return () -> append(packed, rows.count());
        };
    }

    private void append(List<PackedColumn> packed, int rowCount) {
        for (int done = 0; done < rowCount; ) {
            NativeArray array = filling == null ? stream.emptyArray() : filling;
            filling = array;
            done += array.append(packed, done, rowCount);
            if (array.isFull()) {
                send(array);
            }
        }
    }

    private void send(NativeArray array) {
        filling = null;
        memory.fed(array.rowCount(), array.byteCount());
        try {
            if (!stream.offer(array)) {
                changedRows.join();
                throw new IllegalStateException("The statement ended before its rows did");
            }
        } catch (InterruptedException | CompletionException failure) {
            throw Refusal.of(failure);
        }
    }

    /** Ends the rows, waits for the statement, and gives the number of rows that it changed. */
    public long finish() {
        if (filling != null) {
            send(filling);
        }
        stream.end();
        try {
            return changedRows.join();
        } catch (CompletionException failure) {
            throw Refusal.of(failure);
        }
    }

    /** Makes an unfinished statement fail, and waits until it has. */
    @Override
    public void close() {
        stream.breakOff();
        changedRows.exceptionally(_ -> 0L).join();
    }
}
