package dev.loadbay.workspace.flows;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Scratch;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.Input;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.type.DataType;
import dev.loadbay.workspace.FileTask;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Upload;
import dev.loadbay.workspace.files.FileStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A file on its way to being a source: read, checked and written as Parquet, but no part of a flow until it is kept. */
public final class Conversion implements AutoCloseable {
    /**
     * A file for a source.
     *
     * @param upload one that will not change; null to read a file of the flow's again
     * @param sameFileAs the source that has that file, if it is not this one
     * @param entry the data file in it, if it is an archive
     */
    public record Request(
            String alias,
            @Nullable Upload upload,
            @Nullable String sameFileAs,
            @Nullable String entry,
            Options options) {
        public Request with(Question.Answer answer) {
            return answer.option().equals(ENTRY)
                    ? new Request(alias, upload, sameFileAs, answer.value(), options)
                    : new Request(alias, upload, sameFileAs, entry, options.with(answer));
        }
    }

    private static final String ENTRY = "entry";

    private final Scratch scratch = new Scratch();
    private final Flows flows;
    private final Request request;
    private final @Nullable FlowSource before;
    private final FlowSource.@Nullable Original kept;
    private final Path copy;
    private final Report report;
    private @Nullable ImportPlan plan;
    private @Nullable FlowSource source;

    /** A file that is refused gives a report with an error. */
    Conversion(Flows flows, Flow flow, Request request, Job job) throws IOException {
        this.flows = flows;
        this.request = request;
        FlowSource.checkedAlias(request.alias());
        Flow.checked(request.options(), FlowSource::readsWith, "a source");
        before = flow.source(request.alias()).orElse(null);
        kept = request.upload() != null
                ? null
                : flow.requireSource(requireNonNullElse(request.sameFileAs(), request.alias()))
                        .original();
        copy = scratch.newFile();
        String name = kept == null ? requireNonNull(request.upload()).name() : kept.name();
        report = convertOrRefuse(name, job);
    }

    private Report convertOrRefuse(String name, Job job) {
        String label = request.alias() + "=" + name;
        try {
            Path file = kept == null
                    ? requireNonNull(request.upload()).file()
                    : flows.workspace().files().local(kept.key());
            try (Upload upload = Upload.named(label, name, file)) {
                return convert(upload, job);
            }
        } catch (IOException | RuntimeException failure) {
            return Report.refused(label, Refusal.of(failure), job);
        }
    }

    private Report convert(Upload upload, Job job) throws IOException {
        FlowSource earlier = startsAfresh() ? null : before;
        Options chosen = withEarlierChoices(earlier);
        try (Input input = flows.workspace().open(upload, flows.limits().over(chosen), job)) {
            Input.Part part = part(input.parts());
            Report read = write(new FileTask(upload, part, chosen, job), earlier);
            Options narrowed = read.error() == null
                            && read.faults().isEmpty()
                            && !requireNonNull(plan).options().has(Option.MATCH)
                    ? narrowed(chosen)
                    : chosen;
            if (!narrowed.equals(chosen)) {
                read = write(new FileTask(upload, part, narrowed, job), earlier);
            }
            if (read.error() == null) {
                source = new FlowSource(
                        before == null ? request.alias() : before.alias(),
                        kept != null
                                ? kept
                                : new FlowSource.Original(
                                        UUID.randomUUID().toString(), upload.name(), upload.size(), upload.sha256()),
                        part.entry().isEmpty() ? null : part.entry(),
                        FileStore.FLOWS + UUID.randomUUID() + ".parquet",
                        chosen,
                        requireNonNull(plan).memory(),
                        untyped(read, requireNonNull(plan)),
                        read);
            }
            return read;
        }
    }

    private Report write(FileTask task, @Nullable FlowSource earlier) {
        Options options = flows.limits().over(task.options()).with(Option.TABLE, request.alias());
        return flows.output(copy)
                .convert(
                        new FileTask(task.upload(), task.part(), options, task.job()),
                        earlier == null ? Target.FILE : earlier.asTarget(task.options()),
                        settled -> plan = settled);
    }

    /**
     * A table's decimal widens to all 38 digits, for the rows that it holds already. DuckDB would round other decimals to
     * such a one in a COALESCE or a UNION, so a source's is sized by its own file.
     */
    private Options narrowed(Options chosen) {
        Options narrowed = chosen;
        for (ColumnPlan column : requireNonNull(plan).columns()) {
            if (column.changesType()
                    && column.type() instanceof DataType.Decimal decimal
                    && decimal.precision() == DataType.Decimal.MAX_PRECISION
                    && !requireNonNull(requireNonNull(plan).target().table())
                            .onlyNulls()
                            .contains(column.name())) {
                narrowed = narrowed.with(Option.TYPE, column.name() + "=decimal");
            }
        }
        return narrowed;
    }

    /** Another sheet or entry of the same file is another table. */
    private boolean startsAfresh() {
        return before == null
                || request.options().has(Option.FORGET_RECIPE)
                || (kept != null
                        && (request.options().all(Option.SHEET).stream()
                                        .anyMatch(sheet -> !sheet.equals(before.sheet()))
                                || (request.entry() != null && !request.entry().equals(before.entry()))));
    }

    /** The same file keeps all its choices. A new one keeps the sheet, beside what the source remembers. */
    private Options withEarlierChoices(@Nullable FlowSource earlier) {
        Options given = request.options().without(Option.FORGET_RECIPE);
        if (earlier == null) {
            return given;
        }
        Options inherited = earlier.original().equals(kept)
                ? earlier.chosen()
                : earlier.chosen().only(Option.SHEET::equals);
        return given.over(given.has(Option.SHEET) ? inherited.without(Option.SHEET) : inherited);
    }

    private Input.Part part(List<Input.Part> all) {
        String entry = request.entry() != null || before == null || all.size() == 1 ? request.entry() : before.entry();
        List<Input.Part> wanted = all.stream()
                .filter(part -> entry == null || part.entry().equals(entry))
                .toList();
        if (wanted.size() == 1) {
            return wanted.getFirst();
        }
        if (wanted.stream().map(Input.Part::entry).distinct().count() == 1) {
            throw new Refusal(Code.USAGE, "A source is one table. Name one sheet with --sheet.");
        }
        List<Question.Answer> answers = all.stream()
                .map(Input.Part::entry)
                .distinct()
                .map(path -> new Question.Answer(ENTRY, path, "read " + path))
                .toList();
        throw new Question(Code.WHICH_TABLE, "A source is one table. Which file of this archive holds it?", answers)
                .refusal();
    }

    private static List<String> untyped(Report read, ImportPlan plan) {
        Table earlier = plan.target().table();
        return read.columns().stream()
                .filter(column -> column.valid() == 0)
                .map(Report.Column::name)
                .filter(name -> earlier == null
                        || earlier.column(name).isEmpty()
                        || earlier.onlyNulls().contains(name))
                .toList();
    }

    public Report report() {
        return report;
    }

    FlowSource source() {
        return requireNonNull(source);
    }

    Path copy() {
        return copy;
    }

    void keepIn(FileStore files) throws IOException {
        if (request.upload() != null) {
            files.keep(source().original().key(), request.upload().file());
        }
        files.keep(source().copy(), copy);
    }

    @Override
    public void close() throws IOException {
        scratch.close();
    }
}
