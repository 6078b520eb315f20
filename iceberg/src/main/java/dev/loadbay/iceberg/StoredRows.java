package dev.loadbay.iceberg;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Json;
import dev.loadbay.core.Sql;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SingleValueParser;
import org.apache.iceberg.types.Types.NestedField;

/**
 * The rows of some of a table's data files that no delete has removed, as DuckDB queries. Columns are found by field id,
 * so renamed and added ones read as the specification says.
 */
final class StoredRows {
    /** The place in {@link #files} of a row's file. */
    static final String FILE = "_loadbay_file";

    static final String POSITION = "_loadbay_position";
    static final String PLACE = FILE + ", " + POSITION;

    final List<FileScanTask> files;

    private final Workbench bench;
    private final LakeTable table;
    private final Schema written;
    private final DeletedRows deleted;

    /** {@code written} is the schema of the snapshot that the files are taken from. */
    StoredRows(Workbench bench, LakeTable table, Schema written, List<FileScanTask> files) {
        this.bench = bench;
        this.table = table;
        this.written = written;
        this.files = files;
        deleted = new DeletedRows(bench, table, files, this::withDeleted);
    }

    StoredRows(Workbench bench, LakeTable table, List<FileScanTask> files) {
        this(bench, table, table.schema(), files);
    }

    /** It reads no data file, unless rows are deleted by their values. */
    long count() {
        return files.stream().mapToLong(task -> task.file().recordCount()).sum() - deleted.count();
    }

    /** The rows with their {@link #PLACE}, in the table's present columns. */
    String query() {
        return query(table.schema().columns(), Map.of());
    }

    /**
     * The same in these columns.
     *
     * @param retyped by the id of a field that is not committed yet, the one whose place it takes
     */
    String query(List<NestedField> columns, Map<Integer, Integer> retyped) {
        return query(columns, retyped, "");
    }

    /** The same for the rows whose places pass a join. It comes first, because the others need not fit a new type. */
    String query(List<NestedField> columns, Map<Integer, Integer> retyped, String join) {
        if (columns.stream()
                        .map(field -> field.name().toLowerCase(Locale.ROOT))
                        .distinct()
                        .count()
                < columns.size()) {
            throw Failures.unsupported(table.name, "columns whose names differ only in case", "Rename one of them.");
        }
        List<NestedField> sources =
                columns.stream().map(field -> source(field, retyped)).toList();
        String values = IntStream.range(0, columns.size())
                .mapToObj(i -> converted(sources.get(i), columns.get(i)) + " AS "
                        + Sql.quote(columns.get(i).name()) + ", ")
                .collect(joining());
        List<Integer> all = IntStream.range(0, files.size()).boxed().toList();
        return "SELECT " + values + PLACE + " FROM " + deleted.removedFrom(withDeleted(all, sources)) + join;
    }

    /** What follows a query to keep the rows in their stored order, which only a join upsets. */
    String order() {
        return deleted.count() == 0 ? "" : " ORDER BY " + PLACE;
    }

    /** The field that held a column's values when the files were written. */
    private NestedField source(NestedField column, Map<Integer, Integer> retyped) {
        Integer id = column.fieldId();
        while (id != null && written.findField(id) == null) {
            id = retyped.containsKey(id) ? retyped.get(id) : table.ledger.predecessor(id);
        }
        return id == null || id == column.fieldId() ? column : written.findField(id);
    }

    private static String converted(NestedField source, NestedField column) {
        String value = name(source);
        if (source.fieldId() == column.fieldId()) {
            return value;
        }
        String fault = Sql.literal("The column " + column.name() + " has a value that its new type cannot hold");
        return "CASE WHEN " + survives(value, source, column) + " THEN TRY_CAST(" + value + " AS "
                + ColumnTypes.inDuckDb(column) + ") ELSE error(" + fault + ") END";
    }

    /** The condition that a value of one field is also a value of another. */
    static String survives(String value, NestedField from, NestedField to) {
        return "TRY_CAST(TRY_CAST(" + value + " AS " + ColumnTypes.inDuckDb(to) + ") AS " + ColumnTypes.inDuckDb(from)
                + ") IS NOT DISTINCT FROM " + value;
    }

    /** A field's name in {@link #withDeleted}. */
    static String name(NestedField field) {
        return "f" + field.fieldId();
    }

    /** A subquery for every row of the files at these places. */
    private String withDeleted(List<Integer> places, List<NestedField> fields) {
        if (places.isEmpty()) {
            return fields.stream()
                    .map(field -> "NULL::" + ColumnTypes.inDuckDb(field) + " AS " + name(field) + ", ")
                    .collect(joining("", "(SELECT ", "0 AS " + FILE + ", 0 AS " + POSITION + " WHERE FALSE)"));
        }
        List<Path> paths = places.stream()
                .map(place -> fetch(bench, table, files.get(place).file()))
                .toList();
        checkFieldIds(places, paths);
        bench.expect(paths);
        String place = places.size() == files.size() ? "file_index::BIGINT" : places + "[file_index::BIGINT + 1]";
        return "(SELECT *, " + place + " AS " + FILE + ", file_row_number AS " + POSITION + " FROM "
                + parquet(paths, fields) + ")";
    }

    static Path fetch(Workbench bench, LakeTable table, ContentFile<?> file) {
        if (file.keyMetadata() != null) {
            throw Failures.unsupported(table.name, "encrypted files", "Loadbay cannot read those.");
        }
        if (file.format() != FileFormat.PARQUET && file.format() != FileFormat.PUFFIN) {
            throw Failures.unsupported(table.name, file.format() + " files", "Rewrite them as Parquet.");
        }
        return bench.fetch(table.table.io(), file);
    }

    /** Files that were adopted from Hive have no field ids, and would read as NULLs. */
    private void checkFieldIds(List<Integer> places, List<Path> paths) {
        if (!places.stream().allMatch(place -> FileSeries.isOwn(files.get(place).file()))
                && bench.count("(SELECT 1 FROM parquet_schema(" + Workbench.list(paths)
                                + ") GROUP BY file_name HAVING count(field_id) = 0)")
                        > 0) {
            throw Failures.unsupported(
                    table.name,
                    "data files without field ids",
                    "Rewrite them, for example with Spark's rewrite_data_files.");
        }
    }

    /** A table function for these fields of Parquet files. */
    static String parquet(List<Path> paths, List<NestedField> fields) {
        return "read_parquet(" + Workbench.list(paths) + ", hive_partitioning = false, schema = "
                + definitions(fields, StoredRows::name) + ")";
    }

    private static String definitions(List<NestedField> fields, Function<NestedField, String> names) {
        return fields.stream()
                .map(field -> field.fieldId() + ": {name: " + Sql.literal(names.apply(field)) + ", type: "
                        + Sql.literal(ColumnTypes.inDuckDb(field)) + ", default_value: " + initialValue(field)
                        + members(field) + "}")
                .collect(joining(", ", "MAP {", "}"));
    }

    private static String members(NestedField field) {
        return field.type().isNestedType()
                ? ", children: " + definitions(field.type().asNestedType().fields(), NestedField::name)
                : "";
    }

    /** What rows that are older than a column have in it. */
    private static String initialValue(NestedField field) {
        if (field.initialDefault() == null) {
            return "NULL::VARCHAR";
        }
        String text = Json.read(SingleValueParser.toJson(field.type(), field.initialDefault()), String.class);
        return Sql.literal(field.initialDefault() instanceof ByteBuffer ? text.replaceAll("..", "\\\\x$0") : text);
    }
}
