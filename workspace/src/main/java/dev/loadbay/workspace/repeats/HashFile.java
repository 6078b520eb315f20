package dev.loadbay.workspace.repeats;

import dev.loadbay.core.Refusal;
import dev.loadbay.core.Scratch;
import dev.loadbay.core.Sql;
import dev.loadbay.duckdb.DuckDb;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** The hashes of a file's or a table's rows. They are on disk, so that any number of rows is compared exactly. */
final class HashFile implements AutoCloseable {
    private static final String ROWS =
            "read_csv(?, header = false, auto_detect = false, columns = {line: 'BIGINT', exact: 'BIGINT', loose: 'BIGINT', shortened: 'BIGINT'})";
    private static final int COLUMN_COUNT = 4;

    private final Scratch scratch = new Scratch();
    private final Path file;
    private Writer out = Writer.nullWriter();
    private long count;

    /**
     * What a later file has of an earlier one's rows.
     *
     * @param grownAfter the line up to which it has all of them and no others, or 0
     * @param firstRepeat the line of one of them, or 0
     */
    record Overlap(long grownAfter, long firstRepeat) {
        static final Overlap NONE = new Overlap(0, 0);
    }

    HashFile() throws IOException {
        file = scratch.newFile();
        clear();
    }

    /** For a read that starts again. */
    void clear() {
        try {
            out.close();
            out = Files.newBufferedWriter(file);
            count = 0;
        } catch (IOException failure) {
            throw Refusal.of(failure);
        }
    }

    void add(RowHasher.Hashes row) {
        try {
            out.write(row.line() + "," + row.exact() + "," + row.loose() + "," + row.shortened() + "\n");
            count++;
        } catch (IOException failure) {
            throw Refusal.of(failure);
        }
    }

    long count() {
        return count;
    }

    /**
     * Compares these rows with earlier ones.
     *
     * @param earlierCount how many rows the earlier file had, for {@code earlier} may hold others too. 0 if that is not known
     * @param afterLine repeats up to this line do not count
     */
    Overlap overlapWith(HashFile earlier, long earlierCount, long afterLine) throws IOException {
        if (count == 0 || earlier.count == 0) {
            return Overlap.NONE;
        }
        out.flush();
        earlier.out.flush();
        try (DuckDb database = DuckDb.spilling(COLUMN_COUNT)) {
            Sql sql = database.sql();
            sql.execute("CREATE TABLE later AS FROM " + ROWS, file.toString());
            sql.execute("CREATE TABLE earlier AS FROM " + ROWS, earlier.file.toString());
            long end = sql.number(
                    "SELECT coalesce(max(line), 0) FROM (SELECT line, row_number() OVER (ORDER BY line) AS place FROM later) WHERE place = ?",
                    earlierCount);
            long changed = sql.number(
                    "SELECT count(*) FROM (SELECT exact FROM later WHERE line <= ? EXCEPT ALL SELECT exact FROM earlier)",
                    end);
            long firstRepeat = sql.number(
                    "SELECT coalesce(min(line), 0) FROM later WHERE line > ? AND (exact IN (SELECT exact FROM earlier)"
                            + " OR (loose <> 0 AND loose IN (SELECT unnest([loose, shortened]) FROM earlier)))",
                    afterLine);
            return new Overlap(changed == 0 ? end : 0, firstRepeat);
        }
    }

    @Override
    public void close() throws IOException {
        try (scratch) {
            out.close();
        }
    }
}
