package dev.loadbay.workspace;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Scratch;
import dev.loadbay.core.load.FileFormat;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.pipeline.Outcome;
import dev.loadbay.core.pipeline.Pipeline;
import dev.loadbay.core.pipeline.RejectLog;
import dev.loadbay.core.pipeline.Tuning;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.Source;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where converted rows are written. They go to a scratch file first, so the output appears whole or not at all.
 *
 * @param file null for {@code stream}
 */
public record Output(
        FileFormat format, boolean forSpreadsheet, @Nullable Path file, OutputStream stream) {

    /** Converts a file. */
    public Report convert(FileTask task) {
        return convert(task, Target.FILE, _ -> {}, reportOn(task.label(), task.job()));
    }

    /**
     * Converts it, for Loadbay's own use, as if it went into this target. {@code settled} hears the plan under which it was
     * written. The report does not say where.
     */
    public Report convert(FileTask task, Target target, Consumer<ImportPlan> settled) {
        return convert(task, target, settled, new ReportBuilder(task.label(), task.job()));
    }

    private ReportBuilder reportOn(String label, Job job) {
        ReportBuilder report = new ReportBuilder(label, job);
        report.output = file == null ? "-" : file.toString();
        return report;
    }

    private Report convert(FileTask task, Target target, Consumer<ImportPlan> settled, ReportBuilder report) {
        try (Source source = task.open(target)) {
            if (file != null
                    && Files.exists(file)
                    && Files.isSameFile(file, task.upload().file())) {
                throw new Refusal(Code.IO, "The output would overwrite the file itself. Name another.");
            }
            return write(source, target, task.options(), report, plan -> {
                task.upload().checkUnchanged();
                settled.accept(plan);
            });
        } catch (IOException | RuntimeException | OutOfMemoryError failure) {
            return report.refused(failure);
        }
    }

    /** Writes a table's or a query's rows. {@code whenRead} runs before they are handed to a reader that may be slow. */
    public Report export(String label, Source source, Job job, Runnable whenRead) throws IOException {
        return write(
                source, Target.FILE, Options.NONE.with(Option.KEEP_NAMES), reportOn(label, job), _ -> whenRead.run());
    }

    /** The same, for rows that are needed by further work. */
    public Report exportOrRefuse(Source source, Job job) throws IOException {
        Report report = export("", source, job, () -> {});
        if (report.error() != null) {
            throw report.error().refusal();
        }
        return report;
    }

    private Report write(
            Source source, Target target, Options options, ReportBuilder report, Consumer<ImportPlan> whenRead)
            throws IOException {
        boolean moves = file != null && (Files.isRegularFile(file) || !Files.exists(file));
        try (Scratch scratch = new Scratch()) {
            Path whole = moves && Files.exists(requireNonNull(file)) ? file.toRealPath() : file;
            Path partial = moves ? scratch.beside(requireNonNull(whole)) : scratch.newFile();
            Load.Starter loads = plan -> format.start(plan, partial, forSpreadsheet);
            Outcome outcome = Pipeline.run(new Pipeline.Setup(
                    source, target, options, loads, RejectLog.NONE, Tuning.withPreview(0), report.job()));
            report.outcome = outcome;
            if (outcome.refusal() == null) {
                whenRead.accept(requireNonNull(outcome.plan()));
                if (moves) {
                    Files.move(partial, requireNonNull(whole), StandardCopyOption.ATOMIC_MOVE);
                } else {
                    copyOut(partial);
                }
            }
        }
        return report.finished();
    }

    private void copyOut(Path written) throws IOException {
        try (OutputStream device = file == null ? null : Files.newOutputStream(file)) {
            Files.copy(written, requireNonNullElse(device, stream));
        }
    }
}
