package dev.loadbay.iceberg;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Rows;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.pipeline.Workers;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.type.DataType;
import dev.loadbay.duckdb.ArrowFeed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * Turns rows into a commit's data files. For a partitioned table they first go to DuckDB, which sorts them by partition
 * on disk. So one file is open at a time, however many partitions there are.
 */
final class TableWriter implements AutoCloseable {
    private static final int MOST_PARTITIONS = 50_000;
    private static final int THREADS = Runtime.getRuntime().availableProcessors();

    private final Job job;
    private final PartitionSpec spec;
    private final List<WrittenField> given;
    private final Map<WrittenField, Object> constants;
    private final FileSeries files;
    /** Each partition's values, by the number that its rows carry. */
    private final List<List<@Nullable Object>> partitions = new ArrayList<>();

    private final Map<List<@Nullable Object>, Integer> numbers = new ConcurrentHashMap<>();
    private @Nullable Workbench sorter;
    private @Nullable ArrowFeed feed;
    private long current = -1;

    /** Columns that the rows and the {@code fixed} values leave out get their defaults. */
    TableWriter(Commit commit, Commit.Kind kind, List<NestedField> columns, Map<String, Object> fixed, Job job) {
        this.job = job;
        spec = commit.table().spec();
        given = columns.stream().map(WrittenField::of).toList();
        constants = new LinkedHashMap<>();
        Set<Integer> filled = columns.stream().map(NestedField::fieldId).collect(toSet());
        for (NestedField field : commit.table().schema().columns()) {
            Object value = fixed.getOrDefault(field.name(), field.writeDefault());
            if (value != null && !filled.contains(field.fieldId())) {
                constants.put(WrittenField.of(field), value);
            }
        }
        files = new FileSeries(commit, kind, given, constants);
        if (!spec.isUnpartitioned()) {
            sorter = new Workbench(columns.size(), job);
            feed = sorter.feed(
                    "unsorted",
                    Stream.concat(given.stream().map(WrittenField::type), Stream.of(DataType.INTEGER))
                            .toList());
        }
    }

    Load.Writer newWriter() {
        if (feed == null) {
            return files.newWriter();
        }
        Load.Writer unsorted = feed.newWriter();
        return rows -> {
            List<Column> columns = new ArrayList<>(rows.columns());
            columns.add(partitionsOf(rows));
            return unsorted.encode(new Rows(rows.count(), columns));
        };
    }

    /** Adds all rows of a source whose columns are this writer's. */
    void copy(Source source) throws IOException {
        Workers.run(source, THREADS, job, () -> {
            Load.Writer writer = newWriter();
            return batch -> step(writer.encode(new Rows(batch.rowCount(), batch.columns())));
        });
    }

    private static Workers.Step step(Load.Encoded encoded) {
        return () -> {
            encoded.write();
            return true;
        };
    }

    private Values partitionsOf(Rows rows) {
        List<IntFunction<@Nullable Object>> parts =
                spec.fields().stream().map(field -> valuesOf(field, rows)).toList();
        Values column = Values.EMPTY.reusedFor(DataType.INTEGER, rows.count());
        for (int row = 0; row < rows.count(); row++) {
            List<@Nullable Object> values = new ArrayList<>(parts.size());
            for (IntFunction<@Nullable Object> part : parts) {
                values.add(part.apply(row));
            }
            column.values()[row] = numbers.computeIfAbsent(values, this::number);
        }
        return column;
    }

    @SuppressWarnings("unchecked")
    private IntFunction<@Nullable Object> valuesOf(PartitionField part, Rows rows) {
        for (WrittenField field :
                Stream.concat(given.stream(), constants.keySet().stream()).toList()) {
            if (field.field().fieldId() == part.sourceId()) {
                Function<Object, Object> transform = ((Transform<Object, Object>) part.transform())
                        .bind(field.field().type());
                if (constants.containsKey(field)) {
                    return _ -> transform.apply(requireNonNull(constants.get(field)));
                }
                Column stored = field.stored(rows.columns().get(given.indexOf(field)), rows.count());
                return row -> {
                    Object value = field.value(stored, row);
                    return value == null ? null : transform.apply(value);
                };
            }
        }
        return _ -> null;
    }

    private synchronized int number(List<@Nullable Object> values) {
        if (partitions.size() == MOST_PARTITIONS) {
            throw new Refusal(
                    Code.LIMIT,
                    "The rows fall into more than " + Words.number(MOST_PARTITIONS)
                            + " partitions, each of which would get a file. Import them in parts, or partition the table more coarsely.");
        }
        partitions.add(values);
        return partitions.size() - 1;
    }

    /** Returns once every file is stored and is part of the commit. */
    void finish() throws IOException {
        if (sorter != null) {
            requireNonNull(feed).finish();
            Source sorted = sorter.select("*", "unsorted ORDER BY c" + given.size() + ", rowid");
            Workers.run(sorted, THREADS, job, () -> {
                Load.Writer writer = files.newWriter();
                return batch -> prepare(batch, writer);
            });
        }
        files.finish();
    }

    /** A batch that spans partitions is cut up in its turn, because a writer holds one run of rows at a time. */
    private Workers.Step prepare(Batch batch, Load.Writer writer) throws IOException {
        long[] partition = ((Values) batch.columns().getLast()).values();
        int count = batch.rowCount();
        Load.Encoded whole =
                partition[0] == partition[count - 1] ? writer.encode(new Rows(count, batch.columns())) : null;
        return () -> {
            for (int start = 0, end = 0; start < count; start = end) {
                while (end < count && partition[end] == partition[start]) {
                    end++;
                }
                enter(partition[start]);
                (whole == null ? writer.encode(slice(batch, start, end)) : whole).write();
                job.checkpoint();
            }
            return true;
        };
    }

    private static Rows slice(Batch batch, int start, int end) {
        int[] rows = IntStream.range(start, end).toArray();
        return new Rows(
                rows.length,
                batch.columns().stream().map(column -> column.picked(rows)).toList());
    }

    private void enter(long number) throws IOException {
        if (number != current) {
            current = number;
            List<@Nullable Object> values = partitions.get((int) number);
            GenericRecord partition = GenericRecord.create(spec.partitionType());
            IntStream.range(0, values.size()).forEach(i -> partition.set(i, values.get(i)));
            files.startPartition(partition);
        }
    }

    @Override
    public void close() throws IOException {
        try (Workbench _ = sorter;
                ArrowFeed _ = feed) {
            files.close();
        }
    }
}
