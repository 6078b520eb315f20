package dev.loadbay.workspace.state;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.load.Findings;
import dev.loadbay.core.pipeline.Reject;
import dev.loadbay.core.pipeline.RejectLog;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rejects of every import, in file order. One whose row is loaded or discarded is hidden for as long as that stands.
 * Only the first reject of a row holds that row, or else a wide row of bad cells would take the square of its size. */
public record RejectStore(Sql sql) {
    static final String OPEN = " WHERE import_id = ? AND resolved_by = ''";
    private static final int READ_AT_FIRST = 16;
    private static final int READ_AT_ONCE = 2000;
    private static final int CHARACTERS_AT_ONCE = 4 << 20;
    private static final long BYTES_A_REJECT = 400;
    private static final long SPARE_BYTES = 16 << 20;
    static final String IN_ORDER = " ORDER BY line, column_index, serial";
    private static final Comparator<Reject> STORED_ORDER =
            Comparator.<Reject>comparingLong(reject -> reject.row().line()).thenComparingInt(Reject::index);
    private static final String UNFIXED = "NOT fixed AND NOT loaded";

    /** See {@link StoredReject#isHeld}. */
    static final String HELD = UNFIXED + " AND reason LIKE '" + Findings.REPEATED_KEY + "%'";

    private static final String BAD_VALUE = UNFIXED + " AND NOT (" + HELD + ")";
    /** A reject's kinds are stored as one of these letters each, in the order of {@link CellKind}. */
    private static final String KIND_LETTERS = "-tsnjbe";

    /** {@code file} is asked only if there are rejects. */
    public RejectLog log(String importId, Path home, Supplier<@Nullable RejectedFile> file) {
        return new RejectLog() {
            private boolean holdsAny;

            @Override
            public void add(List<Reject> rejects) {
                if (!rejects.isEmpty()) {
                    requireRoom(home, rejects);
                    insert(importId, holdsAny ? null : file.get(), rejects);
                    holdsAny = true;
                }
            }

            @Override
            public void clear() {
                if (holdsAny) {
                    holdsAny = false;
                    delete(importId);
                }
            }
        };
    }

    /** On a disk that rejects have filled to the last byte, SQLite could not even delete them. It writes each twice. */
    private void requireRoom(Path home, List<Reject> rejects) {
        long size = 0;
        long line = -1;
        for (Reject reject : rejects) {
            size += BYTES_A_REJECT
                    + (reject.row().line() == line
                            ? 0
                            : 3L * reject.row().text().length());
            line = reject.row().line();
        }
        if (StateStore.isSqlite(sql) && home.toFile().getUsableSpace() < 2 * size + SPARE_BYTES) {
            throw new Refusal(
                    Code.IO,
                    "The disk of " + home
                            + " is too full to keep the rejects. Free some space, or mend the cause of so many bad rows, which loadbay check shows.");
        }
    }

    private void insert(String importId, @Nullable RejectedFile file, List<Reject> rejects) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        long line = -1;
        for (Reject reject : rejects.stream().sorted(STORED_ORDER).toList()) {
            RawRow row = reject.row();
            boolean isFirst = row.line() != line;
            line = row.line();
            rows.add(new @Nullable Object[] {
                importId,
                row.line(),
                row.lastLine(),
                shown(reject.place()),
                shown(reject.column()),
                reject.index(),
                shown(reject.value()),
                shown(reject.reason()),
                reject.loaded(),
                isFirst ? shown(row.text()) : "",
                isFirst ? Json.write(row.cells()) : "",
                isFirst ? letters(reject.kinds()) : ""
            });
        }
        StateStore.inTransaction(sql, () -> {
            if (file != null) {
                sql.execute(
                        "INSERT INTO rejected_files VALUES (?, ?) ON CONFLICT (import_id) DO UPDATE SET entry = excluded.entry",
                        importId,
                        Json.write(file));
            }
            sql.executeForEach(
                    "INSERT INTO rejects (import_id, line, last_line, place, column_name, column_index, value, reason, loaded, row_text, cells, kinds) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    rows);
        });
    }

    /** PostgreSQL stores no NUL, so text that is only shown has its symbol. The cells keep it, as JSON. */
    private static @Nullable String shown(@Nullable String text) {
        return text == null ? null : text.replace('\0', '␀');
    }

    static String letters(List<CellKind> kinds) {
        StringBuilder letters = new StringBuilder();
        kinds.forEach(kind -> letters.append(KIND_LETTERS.charAt(kind.ordinal())));
        return letters.toString();
    }

    public void delete(String importId) {
        sql.execute("DELETE FROM rejects WHERE import_id = ?", importId);
        sql.execute("DELETE FROM rejected_files WHERE import_id = ?", importId);
    }

    /** Also those that have been loaded or discarded since, which keep their cells. */
    public long countStored(String importId) {
        return sql.number("SELECT count(*) FROM rejects WHERE import_id = ?", importId);
    }

    public Optional<RejectedFile> file(String importId) {
        return sql.first(
                "SELECT entry FROM rejected_files WHERE import_id = ?",
                row -> Json.read(row.getString(1), RejectedFile.class),
                importId);
    }

    public long count(String importId) {
        return sql.number("SELECT count(*) FROM rejects" + OPEN, importId);
    }

    /** Those of the file column at {@code index}, or of whole rows if that is -1. */
    public long count(String importId, int index) {
        return sql.number("SELECT count(*) FROM rejects" + OPEN + " AND column_index = ?", importId, index);
    }

    public void forEach(String importId, long limit, Consumer<StoredReject> action) {
        forEachBetween(importId, 0, Long.MAX_VALUE, limit, action);
    }

    /** Reads a part at a time, so that memory stays small and the action may change rejects. */
    private void forEachBetween(
            String importId, long firstLine, long lastLine, long limit, Consumer<StoredReject> action) {
        Reader reader = new Reader(importId);
        long[] last = {firstLine, Integer.MIN_VALUE, 0};
        for (long left = limit, size = READ_AT_FIRST; left > 0; ) {
            List<StoredReject> part = sql.list(
                    "SELECT * FROM rejects" + OPEN + " AND (line, column_index, serial) > (?, ?, ?) AND line <= ?"
                            + IN_ORDER + " LIMIT ?",
                    row -> {
                        last[0] = row.getLong("line");
                        last[1] = row.getLong("column_index");
                        last[2] = row.getLong("serial");
                        return reader.read(row);
                    },
                    importId,
                    last[0],
                    last[1],
                    last[2],
                    lastLine,
                    Math.min(left, size));
            part.forEach(action);
            if (part.size() < size) {
                return;
            }
            left -= size;
            long characters = part.stream()
                    .mapToLong(stored -> stored.reject().row().text().length())
                    .sum();
            size = Math.clamp(CHARACTERS_AT_ONCE * size / (characters + 1), READ_AT_FIRST, READ_AT_ONCE);
        }
    }

    /** A null {@code index} stands for all columns. The rejects before the page are skipped in the index alone. */
    public List<StoredReject> page(String importId, @Nullable Integer index, long offset, long limit) {
        return sql.list(
                "SELECT * FROM rejects WHERE serial IN (SELECT serial FROM rejects" + OPEN
                        + (index == null ? "" : " AND column_index = " + index) + IN_ORDER + " LIMIT ? OFFSET ?)"
                        + IN_ORDER,
                new Reader(importId),
                importId,
                limit,
                offset);
    }

    /** Gives the rejects of each row that is not in the table, or only of the one at {@code line}. */
    public void forEachRow(String importId, @Nullable Long line, Consumer<List<StoredReject>> action) {
        List<StoredReject> row = new ArrayList<>();
        forEachBetween(
                importId,
                requireNonNullElse(line, 0L),
                requireNonNullElse(line, Long.MAX_VALUE),
                Long.MAX_VALUE,
                stored -> {
                    if (!row.isEmpty()
                            && row.getFirst().reject().row().line()
                                    != stored.reject().row().line()) {
                        action.accept(List.copyOf(row));
                        row.clear();
                    }
                    if (!stored.reject().loaded()) {
                        row.add(stored);
                    }
                });
        if (!row.isEmpty()) {
            action.accept(row);
        }
    }

    /** The rows that are not in the table, those of them whose every fault has been fixed, and those that are held. */
    public record RowCount(long rows, long fixed, long held) {}

    public RowCount countRows(String importId) {
        return sql.first(
                        "SELECT count(*), count(*) FILTER (WHERE unfixed = 0), count(*) FILTER (WHERE held > 0)"
                                + " FROM (SELECT count(*) FILTER (WHERE NOT fixed) AS unfixed, count(*) FILTER (WHERE "
                                + HELD + ") AS held FROM rejects"
                                + OPEN + " AND NOT loaded GROUP BY line) AS lines",
                        row -> new RowCount(row.getLong(1), row.getLong(2), row.getLong(3)),
                        importId)
                .orElseThrow();
    }

    /** A column's rejects. {@code open} of them are bad values that have not been fixed, and {@code ofReason} of those have the reason asked for. */
    public record ColumnCount(int index, long count, long open, long ofReason) {}

    public List<ColumnCount> countByColumn(String importId, String reason) {
        return sql.list(
                "SELECT column_index, count(*), count(*) FILTER (WHERE " + BAD_VALUE + "), count(*) FILTER (WHERE "
                        + UNFIXED + " AND reason = ?) FROM rejects" + OPEN + " GROUP BY 1 ORDER BY 1",
                row -> new ColumnCount(row.getInt(1), row.getLong(2), row.getLong(3), row.getLong(4)),
                reason,
                importId);
    }

    public record ValueCount(String value, long count) {}

    /** The commonest bad values among a column's first {@code among} that have not been fixed. */
    public List<ValueCount> commonValues(String importId, int index, int among, int limit) {
        String values = "SELECT trim(coalesce(value, '')) AS v FROM rejects" + OPEN + " AND column_index = " + index
                + " AND " + BAD_VALUE;
        return sql.list(
                "SELECT v, count(*) FROM (" + values + ") AS every WHERE v IN (SELECT v FROM (" + values
                        + " LIMIT ?) AS early WHERE length(v) <= 200 GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT ?) GROUP BY 1 ORDER BY 2 DESC, 1",
                row -> new ValueCount(row.getString(1), row.getLong(2)),
                importId,
                importId,
                among,
                limit);
    }

    /** Reads rejects in their order, and gives each the row that the first of its line holds. */
    private final class Reader implements Sql.RowReader<StoredReject> {
        private final String importId;
        private @Nullable Reject previous;

        Reader(String importId) {
            this.importId = importId;
        }

        @Override
        public StoredReject read(ResultSet row) throws SQLException {
            long line = row.getLong("line");
            if (!row.getString("cells").isEmpty()) {
                previous = reject(row, rawRow(row), kinds(row));
            } else {
                if (previous == null || previous.row().line() != line) {
                    previous = sql.first(
                                    "SELECT * FROM rejects" + OPEN + " AND line = ?" + IN_ORDER + " LIMIT 1",
                                    first -> reject(first, rawRow(first), kinds(first)),
                                    importId,
                                    line)
                            .orElseThrow();
                }
                previous = reject(row, previous.row(), previous.kinds());
            }
            return new StoredReject(previous, row.getBoolean("fixed"));
        }
    }

    private static RawRow rawRow(ResultSet row) throws SQLException {
        return new RawRow(
                row.getLong("line"),
                row.getLong("last_line"),
                row.getString("row_text"),
                Arrays.<@Nullable String>asList(Json.read(row.getString("cells"), String[].class)));
    }

    private static List<CellKind> kinds(ResultSet row) throws SQLException {
        return row.getString("kinds")
                .chars()
                .mapToObj(letter -> CellKind.values()[KIND_LETTERS.indexOf(letter)])
                .toList();
    }

    private static Reject reject(ResultSet row, RawRow raw, List<CellKind> kinds) throws SQLException {
        return new Reject(
                row.getString("place"),
                row.getString("column_name"),
                row.getInt("column_index"),
                row.getString("value"),
                row.getString("reason"),
                raw,
                kinds,
                row.getBoolean("loaded"));
    }
}
