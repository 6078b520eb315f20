package dev.loadbay.iceberg;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Sql;
import dev.loadbay.core.batch.Rows;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.type.DataType;
import dev.loadbay.duckdb.ArrowFeed;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** The rows of some data files that position deletes, deletion vectors and equality deletes have removed. */
final class DeletedRows {
    private static final int POSITIONS_IN_A_BATCH = 1 << 16;
    private static final String DELETE = "_loadbay_delete";

    /** Gives a subquery for these fields of every row of the data files at these places. */
    interface DataFiles {
        String rows(List<Integer> places, List<NestedField> fields);
    }

    /** A delete file applies to the data file at this place. */
    private record Link(int place, DeleteFile delete) {}

    private final Workbench bench;
    private final LakeTable table;
    /** The table of the rows' places, or null if there are none. */
    private @Nullable String places;

    private long count;

    DeletedRows(Workbench bench, LakeTable table, List<FileScanTask> files, DataFiles data) {
        this.bench = bench;
        this.table = table;
        List<Link> vectors = new ArrayList<>();
        List<Link> byPosition = new ArrayList<>();
        Map<List<Integer>, List<Link>> byValues = new LinkedHashMap<>();
        for (int place = 0; place < files.size(); place++) {
            for (DeleteFile delete : files.get(place).deletes()) {
                List<Link> kind = delete.content() == FileContent.EQUALITY_DELETES
                        ? byValues.computeIfAbsent(delete.equalityFieldIds(), _ -> new ArrayList<>())
                        : delete.format() == FileFormat.PUFFIN ? vectors : byPosition;
                kind.add(new Link(place, delete));
            }
        }
        List<String> queries = new ArrayList<>();
        if (!vectors.isEmpty()) {
            queries.add(Failures.worded(() -> ofVectors(vectors)));
        }
        if (!byPosition.isEmpty()) {
            queries.add(ofPositions(byPosition, files));
        }
        byValues.forEach((ids, links) -> queries.add(ofValues(ids, links, data)));
        if (!queries.isEmpty()) {
            places = bench.keep("SELECT DISTINCT * FROM (" + String.join(" UNION ALL ", queries) + ") AS d("
                    + StoredRows.PLACE + ")");
            count = bench.count(places);
        }
    }

    long count() {
        return count;
    }

    /** A FROM clause for the other rows of a subquery. */
    String removedFrom(String rows) {
        return count == 0 ? rows : rows + " ANTI JOIN " + places + " USING (" + StoredRows.PLACE + ")";
    }

    private String ofVectors(List<Link> links) throws IOException {
        List<Path> paths = links.stream()
                .map(link -> StoredRows.fetch(bench, table, link.delete()))
                .toList();
        String name = bench.newName();
        try (ArrowFeed feed = bench.feed(name, List.of(DataType.INTEGER, DataType.INTEGER))) {
            Positions positions = new Positions(feed.newWriter());
            for (int i = 0; i < links.size(); i++) {
                Link link = links.get(i);
                try (InputStream in = Files.newInputStream(paths.get(i))) {
                    in.skipNBytes(link.delete().contentOffset());
                    byte[] vector = in.readNBytes(Math.toIntExact(link.delete().contentSizeInBytes()));
                    PositionDeleteIndex.deserialize(vector, link.delete())
                            .forEach(position -> positions.add(link.place(), position));
                }
            }
            positions.flush();
            feed.finish();
        }
        return "FROM " + name;
    }

    private String ofPositions(List<Link> links, List<FileScanTask> files) {
        NestedField path = MetadataColumns.DELETE_FILE_PATH;
        NestedField position = MetadataColumns.DELETE_FILE_POS;
        String locations = links.stream()
                .map(Link::place)
                .distinct()
                .map(place -> "(" + place + ", " + Sql.literal(LakeTable.location(files.get(place))) + ")")
                .collect(joining(", ", "(VALUES ", ") AS n(place, location)"));
        Deletes deletes = deletes(links, List.of(path, position));
        return "SELECT n.place, d." + StoredRows.name(position) + " FROM " + deletes.rows() + " JOIN " + locations
                + " ON n.location = d." + StoredRows.name(path) + " JOIN " + deletes.links()
                + " ON l.place = n.place AND l." + DELETE + " = d." + DELETE;
    }

    private String ofValues(List<Integer> ids, List<Link> links, DataFiles data) {
        List<NestedField> fields = ids.stream()
                .map(id -> table.everField(id)
                        .orElseThrow(() -> Failures.unsupported(
                                table.name,
                                "equality deletes on a nested field",
                                "Apply them, for example with Spark's rewrite_data_files.")))
                .toList();
        Deletes deletes = deletes(links, fields);
        String equal = fields.stream()
                .map(StoredRows::name)
                .map(name -> "t." + name + " IS NOT DISTINCT FROM d." + name)
                .collect(joining(" AND "));
        return "SELECT " + StoredRows.PLACE + " FROM "
                + data.rows(links.stream().map(Link::place).distinct().toList(), fields) + " AS t JOIN "
                + deletes.rows()
                + " ON " + equal + " JOIN " + deletes.links() + " ON l.place = t." + StoredRows.FILE + " AND l."
                + DELETE
                + " = d." + DELETE;
    }

    /** For FROM clauses: the rows of delete files as {@code d}, and as {@code l} the data files that each applies to. */
    private record Deletes(String rows, String links) {}

    private Deletes deletes(List<Link> links, List<NestedField> fields) {
        Map<Path, Integer> numbers = new LinkedHashMap<>();
        StringJoiner pairs = new StringJoiner(", ", "(VALUES ", ") AS l(place, " + DELETE + ")");
        for (Link link : links) {
            Path file = StoredRows.fetch(bench, table, link.delete());
            numbers.putIfAbsent(file, numbers.size());
            pairs.add("(" + link.place() + ", " + numbers.get(file) + ")");
        }
        String parquet = StoredRows.parquet(List.copyOf(numbers.keySet()), fields);
        return new Deletes("(SELECT *, file_index AS " + DELETE + " FROM " + parquet + ") AS d", pairs.toString());
    }

    /** Gathers places into batches. */
    private static final class Positions {
        private final Load.Writer writer;
        private final Values files = Values.EMPTY.reusedFor(DataType.INTEGER, POSITIONS_IN_A_BATCH);
        private final Values positions = Values.EMPTY.reusedFor(DataType.INTEGER, POSITIONS_IN_A_BATCH);
        private int count;

        Positions(Load.Writer writer) {
            this.writer = writer;
        }

        void add(int file, long position) {
            files.values()[count] = file;
            positions.values()[count++] = position;
            if (count == POSITIONS_IN_A_BATCH) {
                flush();
            }
        }

        void flush() {
            Failures.run(() ->
                    writer.encode(new Rows(count, List.of(files, positions))).write());
            count = 0;
        }
    }
}
