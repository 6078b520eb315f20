package dev.loadbay.workspace;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.option.DateOrder;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.pipeline.Outcome;
import dev.loadbay.core.pipeline.Sample;
import dev.loadbay.core.pipeline.WrittenRows;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.plan.Intake;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers what a {@link Review} adds to a check's report. */
final class ReviewBuilder {
    private static final int WRITTEN_CELLS = 10_000;
    private static final int SAMPLES = 3;
    private static final Pattern DATE_PART = Pattern.compile("\\d+|\\p{L}{3,}");

    private final FileTask task;
    private final ReportBuilder check;
    private @Nullable Layout layout;
    private @Nullable String rejectsOf;
    private List<RawRow> above = List.of();
    private List<RawRow> written = List.of();

    ReviewBuilder(FileTask task, ReportBuilder check) {
        this.task = task;
        this.check = check;
    }

    /** Notes how the file is written. If it cannot be read, the report says why. */
    void see(Source source) {
        try {
            written = WrittenRows.first(
                    source,
                    Math.clamp(WRITTEN_CELLS / (source.layout().columns().size() + 1), 30, 100));
            rejectsOf = SavedRejects.importNamedBy(source);
        } catch (IOException | Refusal _) {
            written = List.of();
        }
        above = source.rowsAbove();
        layout = source.layout();
    }

    /** A check that its database has stopped still shows the file. */
    private void seeFileAlone() {
        try (Source source = task.open(Target.FILE)) {
            see(source);
        } catch (IOException | Refusal _) {
            layout = null;
        }
    }

    Review build(Report report, Workspace workspace) {
        if (layout == null) {
            seeFileAlone();
        }
        Target target = requireNonNullElse(check.target, Target.FILE);
        Table table = target.table();
        Outcome outcome = check.outcome;
        ImportPlan plan = outcome == null ? null : outcome.plan();
        Sample sample = outcome == null ? Sample.NONE : outcome.sample();
        Map<Integer, Integer> places = new HashMap<>();
        for (ColumnPlan column : plan == null ? List.<ColumnPlan>of() : plan.columns()) {
            places.put(column.index(), places.size());
        }
        Options beneath = task.options().only(Set.of(Option.RECIPE, Option.FORGET_RECIPE)::contains);
        return new Review(
                report,
                above.stream().map(Review.Written::of).toList(),
                written.stream().map(Review.Written::of).toList(),
                layout == null ? List.of() : fields(layout, target, plan, places),
                table == null ? null : TableDescription.of(table),
                plan == null
                        ? List.of()
                        : plan.unfilled().stream().map(TableColumn::name).toList(),
                sample.first().stream().map(row -> converted(row, places)).toList(),
                sample.failing().stream().map(row -> converted(row, places)).toList(),
                target.withRecipe(beneath).without(Option.FORGET_RECIPE).values(),
                plan == null ? List.of() : plan.key(),
                Admission.basis(target),
                new SavedRejects(workspace).origin(rejectsOf));
    }

    private List<Review.Field> fields(
            Layout file, Target target, @Nullable ImportPlan plan, Map<Integer, Integer> places) {
        List<String> references = Intake.references(file, target, task.options());
        return IntStream.range(0, references.size())
                .mapToObj(index -> {
                    List<String> samples = samples(index);
                    Integer place = places.get(index);
                    ColumnPlan column = plan == null || place == null
                            ? null
                            : plan.columns().get(place);
                    return new Review.Field(
                            references.get(index),
                            file.columns().get(index).header(),
                            samples,
                            place,
                            column != null && column.type().hasDate() && !samples.isEmpty()
                                    ? pattern(
                                            samples.getFirst(),
                                            column.notation().order())
                                    : null);
                })
                .toList();
    }

    private List<String> samples(int index) {
        return written.stream()
                .map(row -> index < row.cells().size()
                        ? requireNonNullElse(row.cells().get(index), "")
                        : "")
                .filter(cell -> !cell.isBlank())
                .distinct()
                .limit(SAMPLES)
                .map(cell -> Words.shortened(cell, 80))
                .toList();
    }

    /** The date with the names of its parts in their places. Null if it does not have three. */
    static @Nullable String pattern(String date, @Nullable DateOrder order) {
        List<MatchResult> parts = DATE_PART.matcher(date).results().limit(3).toList();
        if (parts.size() < 3) {
            return null;
        }
        String first = parts.getFirst().group();
        String roles = !Character.isDigit(first.charAt(0))
                ? "MDY"
                : first.length() == 4
                        ? "YMD"
                        : order == null
                                        || !Character.isDigit(
                                                parts.get(1).group().charAt(0))
                                ? "DMY"
                                : order.name();
        StringBuilder pattern = new StringBuilder();
        for (int i = 0; i < parts.size(); i++) {
            MatchResult part = parts.get(i);
            int length = Character.isDigit(date.charAt(part.start()))
                    ? Math.max(2, part.group().length())
                    : 3;
            pattern.append(i == 0 ? "" : date.substring(parts.get(i - 1).end(), part.start()))
                    .repeat(roles.charAt(i), length);
        }
        String rest = date.substring(parts.getLast().end());
        return pattern + (rest.matches(".*\\d:\\d\\d:\\d.*") ? " hh:mm:ss" : rest.contains(":") ? " hh:mm" : "");
    }

    private static Review.Converted converted(Sample.Row row, Map<Integer, Integer> places) {
        return new Review.Converted(
                row.line(),
                Grid.shortened(row.cells()),
                row.rejects().stream()
                        .map(reject -> new Review.Flaw(
                                places.get(reject.index()), Grid.shortened(reject.value()), reject.reason()))
                        .toList(),
                row.rejects().isEmpty()
                        ? null
                        : Grid.shortened(row.rejects().getFirst().row().text()));
    }
}
