package dev.loadbay.core.pipeline;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.convert.ColumnConverter;
import dev.loadbay.core.convert.Notation;
import dev.loadbay.core.infer.ColumnProfile;
import dev.loadbay.core.load.Findings;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.plan.Intake;
import dev.loadbay.core.plan.Planner;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.LayoutChanged;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.value.Classifier;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a source to a load: the one path of import, check, inspect, convert and export.
 *
 * <p>It guesses a plan from a sample and loads while it profiles every cell. If the whole file agrees with the guess,
 * one pass is all. If not, a second pass loads under the final plan. Only a change of layout, or notes under the
 * table, starts it afresh.
 */
public final class Pipeline {
    /** The parts of one run. */
    public record Setup(
            Source source,
            Target target,
            Options options,
            Load.Starter loads,
            RejectLog rejects,
            Tuning tuning,
            Job job) {}

    /** The questions that a later value may still settle. */
    private static final Set<Code> OPEN_UNTIL_THE_END =
            EnumSet.of(Code.DATE_ORDER, Code.DECIMAL_MARK, Code.UNIT_CHANGED, Code.TYPE_CHANGE);

    private static final int FEWEST_SAMPLE_ROWS = 20;

    private final Setup setup;
    private final Source source;
    private long endLine = Long.MAX_VALUE;
    private @Nullable Footnotes footnotes;
    private Optional<String> falseTotal = Optional.empty();
    private @Nullable ImportPlan plan;
    private @Nullable Pass counted;

    private Pipeline(Setup setup) {
        this.setup = setup;
        source = setup.source();
    }

    /** Never throws: a refusal is part of the outcome, beside what had been learned by then. */
    public static Outcome run(Setup setup) {
        Pipeline pipeline = new Pipeline(setup);
        try {
            pipeline.runUntilSettled();
            return pipeline.outcome(null);
        } catch (IOException | RuntimeException | OutOfMemoryError failure) {
            return pipeline.outcome(setup.job().explain(Refusal.of(failure)));
        }
    }

    private void runUntilSettled() throws IOException {
        while (true) {
            try {
                if (attempt()) {
                    return;
                }
            } catch (LayoutChanged change) {
                plan = null;
                change.revise();
            }
        }
    }

    /** Returns false if it found notes under the table, which must be left out of a fresh attempt. */
    private boolean attempt() throws IOException {
        Planner planner = new Planner(source, setup.target(), setup.options());
        long footerRows = setup.options().find(Option.SKIP_FOOTER).orElse(0L);
        if (footerRows > 0 && !setup.tuning().glances()) {
            endLine = lineFromEnd(footerRows);
        }
        List<ColumnProfile> profiles = sample(planner.intake());
        ImportPlan current = planner.plan(profiles);
        while (true) {
            plan = current;
            List<Question> blocking = blockingQuestions(current);
            boolean blocked = !blocking.isEmpty();
            // With nothing to wait for, an import stops at once. A preview goes on, to show the file.
            if (blocked && setup.tuning().previewRows() == 0) {
                throw new Refusal(blocking);
            }
            if (!blocked && !setup.tuning().glances()) {
                Verdict.checkPlan(current);
            }
            Load load = blocked || current.columns().isEmpty()
                    ? Load.DISCARDING
                    : setup.loads().start(current);
            try (Pass pass = new Pass(setup, planner, profiles, current, endLine, load, Findings.NONE)) {
                pass.run();
                if (findsFootnotes(pass)) {
                    return false;
                }
                current = planner.plan(profiles);
                if (!pass.isContradicted()) {
                    finish(current, pass, planner, profiles);
                    return true;
                }
            } catch (Load.Again _) {
                counted = null;
            }
        }
    }

    private static List<Question> blockingQuestions(ImportPlan plan) {
        return plan.questions().stream()
                .filter(question -> !OPEN_UNTIL_THE_END.contains(question.code()))
                .toList();
    }

    private void finish(ImportPlan settled, Pass pass, Planner planner, List<ColumnProfile> profiles)
            throws IOException {
        plan = settled;
        counted = pass;
        List<Question> questions =
                new ArrayList<>(pass.isComplete() ? settled.questions() : blockingQuestions(settled));
        if (pass.isComplete()) {
            footerQuestion(settled, pass).ifPresent(questions::add);
        }
        if (!questions.isEmpty()) {
            throw new Refusal(questions);
        }
        if (setup.tuning().glances()) {
            Verdict.checkPlan(settled);
            return;
        }
        Load load = pass.load().orElse(Load.DISCARDING);
        Findings screened = load.screen();
        long tolerated = Verdict.tolerance(settled, pass.tally);
        // Steps are committed while publishing, so the verdict cannot wait for the end of it.
        if (screened.refusedRows() > tolerated || settled.options().has(Option.COMMIT_EVERY)) {
            judge(screened, tolerated, load, planner, profiles);
        }
        Tally tally = judge(load.publish(screened, tolerated), tolerated, load, planner, profiles);
        setup.job().checkpoint();
        pass.load().orElseThrow().commit(tally.counts());
    }

    /** The destination knows its refused rows only by line, so the file is read once more to list and count them. */
    private Tally judge(Findings findings, long tolerated, Load load, Planner planner, List<ColumnProfile> profiles)
            throws IOException {
        ImportPlan settled = requireNonNull(plan);
        Pass latest = requireNonNull(counted);
        if (findings.refusedRows() > latest.tally.findings.refusedRows()) {
            latest = new Pass(setup, planner, profiles, settled, endLine, load.recount(), findings);
            latest.run();
            counted = latest;
        }
        latest.tally.findings = latest.isComplete() ? findings : Findings.NONE;
        boolean gaveUp = setup.tuning().previewRows() == 0 && findings.refusedRows() - Findings.MOST_LISTED > tolerated;
        Verdict.checkRows(settled, latest.tally, latest.isComplete() && !(gaveUp && findings.refusedRows() > 0));
        return latest.tally;
    }

    private boolean watchesFooter() {
        return source.layout().isGrid() && !setup.options().has(Option.SKIP_FOOTER);
    }

    private Optional<Footnotes> footnotesOf(Pass pass) {
        boolean looks = watchesFooter() && footnotes == null && pass.isComplete();
        return looks ? Footnotes.find(pass.tail, source.layout().columns().size()) : Optional.empty();
    }

    private boolean findsFootnotes(Pass pass) {
        Footnotes found = footnotesOf(pass).filter(Footnotes::certain).orElse(null);
        if (found != null) {
            footnotes = found;
            endLine = found.firstLine();
        }
        return found != null;
    }

    private Optional<Question> footerQuestion(ImportPlan settled, Pass pass) throws IOException {
        Optional<Question> notes = footnotesOf(pass).map(doubtful -> doubtful.question(source));
        Optional<TotalsRow> totals =
                watchesFooter() ? TotalsRow.suspect(pass.tail, settled, pass.tally) : Optional.empty();
        if (totals.isEmpty()) {
            return notes;
        }
        Optional<Question> question = totals.get()
                .check(source, footnotes == null ? 0 : footnotes.rows().size(), setup.job());
        falseTotal = question.isPresent() ? Optional.empty() : totals.get().note(source);
        return question.or(() -> notes);
    }

    private List<ColumnProfile> sample(Intake intake) throws IOException {
        Classifier classifier = new Classifier();
        List<ColumnConverter> columns = IntStream.range(0, intake.columns().size())
                .mapToObj(i -> new ColumnConverter(
                        intake.columns().get(i), null, Notation.PLAIN, false, intake.edits(i), classifier))
                .toList();
        // A sample of a query's rows would run the query one more time, and tell nothing.
        if (setup.target().isFile() && intake.columns().stream().allMatch(column -> column.declared() != null)) {
            return columns.stream().map(ColumnConverter::profile).toList();
        }
        int cells = setup.tuning().sampleCells();
        AtomicInteger wanted =
                new AtomicInteger(Math.max(Math.min(cells, FEWEST_SAMPLE_ROWS), cells / Math.max(1, columns.size())));
        Workers.run(
                source,
                1,
                setup.job(),
                () -> whole -> () -> {
                    Batch batch = intake.take(whole.before(endLine));
                    int rows = Math.min(batch.rowCount(), wanted.get());
                    for (int i = 0; i < columns.size(); i++) {
                        columns.get(i).convert(batch.columns().get(i), batch.lines(), rows);
                    }
                    return wanted.addAndGet(-rows - batch.malformed().size()) > 0;
                });
        return columns.stream().map(ColumnConverter::profile).toList();
    }

    /** The line of the row that is {@code count} from the end, or of the first if there are fewer. */
    private long lineFromEnd(long count) throws IOException {
        Deque<Long> last = new ArrayDeque<>();
        Workers.run(
                source,
                setup.tuning().threads(),
                setup.job(),
                () -> batch -> () -> {
                    LongStream good =
                            Arrays.stream(batch.lines(), (int) Math.max(0, batch.rowCount() - count), batch.rowCount());
                    LongStream.concat(
                                    good,
                                    batch.malformed().stream()
                                            .mapToLong(bad -> bad.row().line()))
                            .sorted()
                            .forEach(last::add);
                    while (last.size() > count) {
                        last.remove();
                    }
                    return true;
                });
        return last.isEmpty() ? Long.MAX_VALUE : last.getFirst();
    }

    private Outcome outcome(@Nullable Refusal refusal) {
        List<String> notes = new ArrayList<>(plan == null ? source.layout().notes() : plan.notes());
        notes.addAll(counted == null ? List.of() : counted.tally.findings.notes());
        if (counted != null) {
            counted.emptyRows.note(source::place).ifPresent(notes::add);
        }
        falseTotal.ifPresent(notes::add);
        if (footnotes != null) {
            notes.add(footnotes.note(source));
        } else if (endLine != Long.MAX_VALUE) {
            notes.add("The rows from " + source.place(endLine) + " on are left out.");
        }
        return new Outcome(
                source.layout(),
                plan,
                counted == null ? null : counted.tally,
                notes,
                counted == null ? Sample.NONE : counted.sample,
                refusal);
    }
}
