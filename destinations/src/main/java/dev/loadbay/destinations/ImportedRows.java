package dev.loadbay.destinations;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.Rows;
import dev.loadbay.core.load.RowCounts;
import dev.loadbay.core.table.Provenance;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import dev.loadbay.core.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The rows that one import inserted or updated, as they are now.
 *
 * @param lock what ends each query for them
 */
record ImportedRows(Database database, String id, TableName table, UndoData data, RowCounts counts, String lock) {
    ImportedRows(Database database, String id, TableName table, UndoData data, RowCounts counts) {
        this(database, id, table, data, counts, "");
    }

    /** The same rows, of which what is found stays true until the transaction has changed them. */
    ImportedRows forChange() {
        return new ImportedRows(database, id, table, data, counts, database.forChange());
    }

    TableName kept(UndoData.Kept kind) {
        return kind.of(id, table, database.catalog());
    }

    /** Why this user cannot rely on these kept rows, if they cannot. */
    Optional<String> hidden(UndoData.Kept kind) {
        return database.catalog().showsAllRows(kept(kind))
                ? Optional.empty()
                : Optional.of("its undo data in " + kept(kind)
                        + " is hidden from this database user. Connect as the one who imported it");
    }
    /** A condition on {@code t} for the inserted rows. By an import's id it also holds for updated ones, until they are restored. */
    String inserted() {
        return switch (data.finder()) {
            case IMPORT_ID -> "t." + Provenance.IMPORT_ID + " = " + Sql.literal(id);
            case WHOLE_TABLE -> "TRUE";
            case KEYS -> keysIn(UndoData.Kept.KEYS);
            case NONE -> throw new IllegalStateException("The rows of " + id + " cannot be found");
        };
    }

    String keysIn(UndoData.Kept kept) {
        return "(" + Sql.quote("t.", data.key()) + ") IN (SELECT " + Sql.quote("k.", data.key()) + " FROM "
                + database.qualified(kept(kept)) + " AS k)";
    }

    /** Conditions that between them hold once for each row. Joined by OR, they would keep a database from using a join. */
    private List<String> conditions() {
        return data.finder() == UndoData.Finder.KEYS && counts.updated() > 0
                ? List.of(inserted(), keysIn(UndoData.Kept.UPDATED))
                : List.of(inserted());
    }

    long count(String further) {
        return conditions().stream()
                .mapToLong(condition -> database.sql()
                        .number("SELECT count(*) FROM " + database.qualified(table) + " AS t WHERE " + condition
                                + further + lock))
                .sum();
    }

    /** Empty if there are more or fewer rows than the import wrote. */
    OptionalLong checksum() {
        return checksums().findFirst().orElseThrow();
    }

    private Stream<OptionalLong> checksums() {
        Map<String, TableColumn> stored = database.catalog().columns(table).stream()
                .collect(Collectors.toMap(TableColumn::name, column -> column));
        List<TableColumn> columns = data.types().keySet().stream()
                .map(name -> requireNonNull(stored.get(name)))
                .toList();
        return database.readInEachSpelling(columns, () -> checksum(columns));
    }

    private OptionalLong checksum(List<TableColumn> columns) {
        List<DataType> types =
                data.types().values().stream().map(StoredTypes::type).toList();
        long sum = 0;
        long rowCount = 0;
        for (String condition : conditions()) {
            Sum rows = new Sum();
            long misfits = ReadBack.of(database, table, columns, types, condition + lock, rows);
            sum += rows.sum + misfits;
            rowCount += rows.count;
        }
        return rowCount == counts.inserted() + counts.updated() ? OptionalLong.of(sum) : OptionalLong.empty();
    }

    /** The checksum of any table's rows, as these columns' types. */
    static long checksumOf(Database database, TableName table, List<TableColumn> columns, String condition) {
        Sum rows = new Sum();
        List<DataType> types = columns.stream()
                .map(column -> StoredTypes.type(StoredTypes.name(column.type())))
                .toList();
        return columns.isEmpty() ? 0 : ReadBack.of(database, table, columns, types, condition, rows) + rows.sum;
    }

    /** How the rows differ from what the import left, if they do. */
    Optional<String> change(Table now) {
        for (String column : Stream.concat(data.types().keySet().stream(), data.key().stream())
                .toList()) {
            if (now.column(column).isEmpty()) {
                return Optional.of("its column " + column + " has been dropped or renamed since");
            }
        }
        Optional<String> hidden = data.finder() == UndoData.Finder.KEYS ? hidden(UndoData.Kept.KEYS) : Optional.empty();
        if (hidden.isPresent()) {
            return hidden;
        }
        long written = counts.inserted() + counts.updated();
        long found = count("");
        if (found != written) {
            return Optional.of("the rows have changed since. It wrote " + Words.count(written, "row") + ", and "
                    + (data.finder() == UndoData.Finder.WHOLE_TABLE
                            ? "the table now has "
                            : "of those the table now has ")
                    + Words.number(found));
        }
        Long expected = data.checksum();
        // These were NULL then, or have been added since. Even a default in them cannot be told from an edit.
        List<String> others = now.dataColumns().stream()
                .filter(column -> column.filling() != TableColumn.Filling.IDENTITY
                        && !data.types().containsKey(column.name()))
                .map(TableColumn::name)
                .toList();
        String filled = others.stream()
                .map(column -> "t." + Sql.quote(column) + " IS NOT NULL")
                .collect(joining(" OR "));
        if (!others.isEmpty() && count(" AND (" + filled + ")") > 0) {
            return Optional.of("some of its rows have been changed since, in " + Words.quotedList(others));
        }
        return expected != null && checksums().noneMatch(OptionalLong.of(expected)::equals)
                ? Optional.of("some of its rows have been changed since")
                : Optional.empty();
    }

    private static final class Sum implements ReadBack.Sink {
        private final RowChecksum checksum = new RowChecksum();
        private long sum;
        private long count;

        @Override
        public void accept(Rows rows) {
            sum += checksum.of(rows);
            count += rows.count();
        }

        @Override
        public void clear() {
            sum = 0;
            count = 0;
        }
    }
}
