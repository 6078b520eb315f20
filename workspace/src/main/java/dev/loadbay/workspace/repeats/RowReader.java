package dev.loadbay.workspace.repeats;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Job;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.batch.Rows;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.pipeline.Outcome;
import dev.loadbay.core.pipeline.Pipeline;
import dev.loadbay.core.pipeline.Reject;
import dev.loadbay.core.pipeline.RejectLog;
import dev.loadbay.core.pipeline.Sample;
import dev.loadbay.core.pipeline.Tuning;
import dev.loadbay.core.pipeline.WrittenRows;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.plan.Names;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.core.type.DataType;
import dev.loadbay.workspace.repeats.RowHasher.Field;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Reads a source's rows into a {@link HashFile}: as they are written, or as an import would store them. */
record RowReader(Source source, HashFile into, Job job) {
    /** Empty and repeated headers are told apart by their order. */
    static List<String> headers(Source source) {
        Map<String, Integer> seen = new HashMap<>();
        return source.layout().columns().stream()
                .map(column -> Names.essence(column.header()))
                .map(name -> name + " " + seen.merge(name, 1, Integer::sum))
                .toList();
    }

    /** {@code shared} are the other file's {@link #headers}. */
    void readAsWritten(List<String> shared) throws IOException {
        read(() -> asWritten(shared));
    }

    private RowHasher asWritten(List<String> shared) {
        List<String> headers = headers(source);
        return new RowHasher(IntStream.range(0, headers.size())
                .mapToObj(i -> new Field(i, headers.get(i), DataType.TEXT, shared.contains(headers.get(i))))
                .toList());
    }

    /** For a source that is a table. Only these of its columns count. */
    void readStored(List<String> names) throws IOException {
        List<SourceColumn> columns = source.layout().columns();
        read(() -> new RowHasher(IntStream.range(0, columns.size())
                .mapToObj(i -> new Field(
                        i,
                        columns.get(i).header(),
                        requireNonNullElse(columns.get(i).declared(), DataType.TEXT),
                        true))
                .filter(field -> names.contains(field.name()))
                .toList()));
    }

    private void read(Supplier<RowHasher> hashers) throws IOException {
        WrittenRows.<Consumer<RawRow>>feed(source, job, () -> {
            into.clear();
            RowHasher hasher = hashers.get();
            return row -> into.add(hasher.hash(row.line(), row.cells()));
        });
    }

    /**
     * Converts the rows for the table, and takes the bad ones as they are written. The read is complete if the outcome
     * has a tally, whatever its refusal.
     *
     * @param isShared picks the table's columns that the other file fills too
     */
    Outcome readConverted(Target target, Options chosen, Predicate<String> isShared) {
        Options options = chosen.without(Option.AFTER_LINE)
                .with(Option.MODE, "append")
                .with(Option.BAD_ROWS, "skip")
                .with(Option.MAX_REJECTS, "100%");
        Load.Starter loads = plan -> {
            RowHasher hasher = new RowHasher(fieldsOf(plan, isShared));
            return Load.showing(() -> rows -> hashed(plan, hasher, rows));
        };
        return Pipeline.run(new Pipeline.Setup(source, target, options, loads, badRows(), Tuning.withPreview(0), job));
    }

    /** Constants, which come after the file's columns, do not count. */
    static List<Field> fieldsOf(ImportPlan plan, Predicate<String> isShared) {
        List<ColumnPlan> columns = plan.columns();
        return IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).index() < plan.layout().columns().size())
                .mapToObj(i -> new Field(
                        i,
                        columns.get(i).name(),
                        columns.get(i).type(),
                        isShared.test(columns.get(i).name())))
                .toList();
    }

    private Load.Encoded hashed(ImportPlan plan, RowHasher hasher, Rows rows) {
        List<RowHasher.Hashes> hashes = IntStream.range(0, rows.count())
                .mapToObj(row -> hasher.hash(rows.lines()[row], Sample.cells(plan, rows.columns(), row)))
                .toList();
        return () -> hashes.forEach(into::add);
    }

    private RejectLog badRows() {
        return new RejectLog() {
            @Override
            public void add(List<Reject> rejects) {
                RowHasher hasher = asWritten(List.of());
                rejects.stream()
                        .map(Reject::row)
                        .distinct()
                        .forEach(row -> into.add(hasher.hash(row.line(), row.cells())));
            }

            @Override
            public void clear() {
                into.clear();
            }
        };
    }
}
