package dev.loadbay.iceberg;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Background;
import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Rows;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.type.DataType;
import dev.loadbay.formats.parquet.ParquetWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.PropertyUtil;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows to data files of a good size, one after another. Workers encode and summarise the rows in parallel, and a
 * full file is sent to the disk or the store while the next is filled.
 */
final class FileSeries implements AutoCloseable {
    private static final String PREFIX = "loadbay-";
    /** A quarter of Iceberg's default, since an upsert rewrites whole files. */
    private static final long USUAL_SIZE = 128 << 20;

    private final Commit commit;
    private final Commit.Kind kind;
    private final List<WrittenField> given;
    private final List<ColumnSummary> constantSummaries = new ArrayList<>();
    private final List<WrittenField> fields;
    private final ParquetWriter parquet;
    private final long targetSize;
    private final MetricsConfig metrics;
    private final ColumnSummary[] summaries;

    private @Nullable StructLike partition;
    private @Nullable OutputStream file;
    private String location = "";
    private CompletableFuture<Void> closing = CompletableFuture.completedFuture(null);

    /** Rows will have the {@code given} columns, and are stored with the {@code constants} after them. */
    FileSeries(Commit commit, Commit.Kind kind, List<WrittenField> given, Map<WrittenField, Object> constants) {
        this.commit = commit;
        this.kind = kind;
        this.given = given;
        fields = Stream.concat(given.stream(), constants.keySet().stream()).toList();
        List<Column> values = new ArrayList<>();
        constants.forEach((field, value) -> {
            values.add(field.single(value));
            constantSummaries.add(ColumnSummary.of(field, values.getLast(), 1));
        });
        parquet = new ParquetWriter(
                fields.stream().map(WrittenField::inParquet).toList(), values, ParquetWriter.GROUP_ROWS);
        targetSize = PropertyUtil.propertyAsLong(
                commit.table().properties(), TableProperties.WRITE_TARGET_FILE_SIZE_BYTES, USUAL_SIZE);
        metrics = MetricsConfig.forTable(commit.table());
        summaries = new ColumnSummary[fields.size()];
    }

    static String name(String id, Commit.Kind kind, int number) {
        return PREFIX + id + "-" + Words.of(kind) + "-"
                + Long.toString(1_000_000_000L + number).substring(1) + ".parquet";
    }

    static boolean isOwn(DataFile file) {
        return file.location().matches("(?s).*/" + PREFIX + "[^/]+\\.parquet");
    }

    static boolean isOfKind(DataFile file, Commit.Kind kind) {
        return file.location().matches("(?s).*-" + Words.of(kind) + "-\\d+\\.parquet");
    }

    Load.Writer newWriter() {
        Load.Writer pages = parquet.newWriter();
        return rows -> {
            int count = rows.count();
            List<Column> columns = new ArrayList<>();
            List<ColumnSummary> seen = new ArrayList<>();
            for (int i = 0; i < given.size(); i++) {
                columns.add(given.get(i).stored(rows.columns().get(i), count));
                seen.add(ColumnSummary.of(given.get(i), columns.getLast(), count));
            }
            seen.addAll(constantSummaries);
            Load.Encoded encoded = pages.encode(new Rows(count, columns));
            return () -> Failures.run(() -> write(encoded, seen));
        };
    }

    private void write(Load.Encoded encoded, List<ColumnSummary> seen) throws IOException {
        if (file == null) {
            location = commit.newLocation(kind);
            file = commit.table().io().newOutputFile(location).createOrOverwrite();
            parquet.startFile(file);
            Arrays.fill(summaries, ColumnSummary.NONE);
        }
        encoded.write();
        for (int i = 0; i < summaries.length; i++) {
            NestedField field = fields.get(i).field();
            summaries[i] = summaries[i].plus(seen.get(i), field.type());
            if (field.isRequired() && summaries[i].nulls() > 0) {
                throw new Refusal(
                        Code.REQUIRED_COLUMN,
                        "The column " + field.name() + " needs a value that some of the rows lack.");
            }
        }
        if (parquet.size() >= targetSize) {
            endFile();
        }
    }

    /** The rows that follow belong to this partition. */
    void startPartition(StructLike next) throws IOException {
        endFile();
        partition = next;
    }

    private void endFile() throws IOException {
        OutputStream full = file;
        if (full == null) {
            return;
        }
        FileMetaData footer = parquet.endFile();
        closing.join();
        file = null;
        closing = Background.run("store", () -> Failures.run(full::close));
        List<RowGroup> groups = requireNonNull(footer.getRow_groups());
        DataFiles.Builder described = DataFiles.builder(commit.table().spec())
                .withPath(location)
                .withFormat(FileFormat.PARQUET)
                .withFileSizeInBytes(parquet.size())
                .withMetrics(metrics(footer.getNum_rows(), groups))
                .withSplitOffsets(groups.stream().map(RowGroup::getFile_offset).toList());
        commit.add((partition == null ? described : described.withPartition(partition)).build());
    }

    private Metrics metrics(long rowCount, List<RowGroup> groups) {
        Map<Integer, Long> sizes = new HashMap<>();
        Map<Integer, Long> values = new HashMap<>();
        Map<Integer, Long> nulls = new HashMap<>();
        Map<Integer, Long> nans = new HashMap<>();
        Map<Integer, ByteBuffer> lower = new HashMap<>();
        Map<Integer, ByteBuffer> upper = new HashMap<>();
        for (int i = 0; i < fields.size(); i++) {
            NestedField field = fields.get(i).field();
            int id = field.fieldId();
            ColumnSummary summary = summaries[i];
            for (RowGroup group : groups) {
                ColumnChunk chunk = requireNonNull(group.getColumns()).get(i);
                sizes.merge(id, requireNonNull(chunk.getMeta_data()).getTotal_compressed_size(), Long::sum);
            }
            values.put(id, rowCount);
            nulls.put(id, summary.nulls());
            if (fields.get(i).type() instanceof DataType.Floating) {
                nans.put(id, summary.nans());
            }
            lower.compute(id, (_, _) -> summary.bound(false, field.type(), metrics.columnMode(id)));
            upper.compute(id, (_, _) -> summary.bound(true, field.type(), metrics.columnMode(id)));
        }
        return new Metrics(rowCount, sizes, values, nulls, nans, lower, upper);
    }

    /** Returns once every file is stored. */
    void finish() throws IOException {
        endFile();
        closing.join();
    }

    /** Afterwards no file is still on its way, so deleting them leaves none. */
    @Override
    public void close() {
        closing.exceptionally(_ -> null).join();
        try (OutputStream _ = file) {
            file = null;
        } catch (IOException | RuntimeException _) {
            // The file is not wanted, and the failure that led here is the one to report.
        }
    }
}
