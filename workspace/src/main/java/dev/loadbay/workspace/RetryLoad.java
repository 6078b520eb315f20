package dev.loadbay.workspace;

import dev.loadbay.core.load.Findings;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.load.Longs;
import dev.loadbay.core.load.RowCounts;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Consumer;

/** The load of a retry. It notes the rows that pass through it, and gives their lines to {@code beforeCommit}. */
final class RetryLoad implements Load {
    private final Load load;
    private final Consumer<Longs> beforeCommit;
    private final Longs.Builder lines = new Longs.Builder();

    RetryLoad(Load load, Consumer<Longs> beforeCommit) {
        this.load = load;
        this.beforeCommit = beforeCommit;
    }

    @Override
    public Writer newWriter() {
        Writer writer = load.newWriter();
        return rows -> {
            Encoded encoded = writer.encode(rows);
            return () -> {
                Arrays.stream(rows.lines(), 0, rows.count()).forEach(lines::add);
                encoded.write();
            };
        };
    }

    @Override
    public Findings screen() {
        return load.screen();
    }

    @Override
    public Findings publish(Findings screened, long tolerated) throws IOException {
        return load.publish(screened, tolerated);
    }

    @Override
    public Load recount() {
        return load.recount();
    }

    @Override
    public void commit(RowCounts counts) throws IOException {
        beforeCommit.accept(lines.build());
        load.commit(counts);
    }

    @Override
    public void close() throws IOException {
        load.close();
    }
}
