package dev.loadbay.workspace;

import dev.loadbay.core.Blocking;
import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.Stamp;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.plan.Target;
import dev.loadbay.workspace.state.HistoryEntry;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers what the history is to know of one import, keeps its original, and writes its entry. */
final class ImportRecord {
    private final String id;
    private final Workspace workspace;
    private final Connection connection;

    private final ReportBuilder report;
    private final Instant startedAt = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    private Options options;
    private @Nullable String retryOf;
    private long size;
    private @Nullable String fileName;
    private @Nullable String archiveEntry;
    private @Nullable Upload unkept;
    private @Nullable String original;

    @Nullable
    String sha256;

    @Nullable
    String rejectsOf;

    private @Nullable String newTableFolder;

    ImportRecord(
            String id,
            Workspace workspace,
            Connection connection,
            Options options,
            @Nullable String retryOf,
            ReportBuilder report) {
        this.id = id;
        this.workspace = workspace;
        this.connection = connection;
        this.options = options;
        this.retryOf = retryOf;
        this.report = report;
    }

    /** {@code entry} is the data file's path in an archive, or empty. */
    void takeIn(Upload upload, String entry) {
        size = upload.size();
        fileName = upload.name();
        archiveEntry = entry.isEmpty() ? null : entry;
        unkept = upload;
    }

    /** {@code folder} is where the table goes if it is new, and else null. */
    void aimAt(Target target, @Nullable String folder) {
        newTableFolder = folder;
        if (folder != null) {
            workspace.folders().reserve(connection.address(), target.name(), folder);
        }
    }

    /** For a file that turns out to hold this import's rejects. */
    void retry(String importId) {
        retryOf = importId;
    }

    /** For an import that runs with other options than it was given. */
    void runWith(Options admitted) {
        options = admitted;
    }

    /** Not before the import is allowed: the file of a forbidden one has not been used, so it stays a private upload. */
    void keepOriginal() throws IOException {
        Upload upload = unkept;
        unkept = null;
        if (upload != null) {
            workspace.startWriting();
            original = upload.keepIfReceived();
        }
    }

    void keepCopyIfAsked(Upload upload) throws IOException {
        if (options.has(Option.KEEP) && original == null) {
            original = Blocking.untilOverdue(report.job(), () -> upload.keepCopy(workspace));
        }
    }

    /** What the destination records of the import. */
    Stamp stamp(String part, Supplier<String> hashAtCommit) {
        return new Stamp(
                id, fileName + (archiveEntry == null ? "" : "/" + archiveEntry), part, size, hashAtCommit, startedAt);
    }

    /** What the history has under this id, unless that is known to have stored nothing. */
    Optional<HistoryEntry> earlierTry() {
        return Optional.of(id)
                .filter(workspace.history()::has)
                .map(workspace.history()::get)
                .filter(entry -> !Set.of(Status.REFUSED, Status.FAILED, Status.CANCELLED, Status.SKIPPED)
                        .contains(entry.report().status()));
    }

    /** Takes back what a try that stored nothing has done to the rejects. */
    void forgetTry() {
        workspace.rejects().delete(id);
        workspace.retries().reopen(id);
    }

    /** Gives way to a running retry whose rows this one would load too, or leave behind. */
    void begin() {
        HistoryEntry running = entry(report.build(Status.RUNNING, null));
        workspace.inTransaction(() -> {
            Stream.concat(Stream.ofNullable(retryOf), options.all(Option.SUPERSEDE).stream())
                    .forEach(first -> new Retries(workspace).checkNoneRuns(first, id, Code.INTERRUPTED));
            workspace.history().save(running);
        });
    }

    Report end(Report ended) {
        return write(ended, new Recovery(workspace)::save);
    }

    /** The same, but it says nothing if it fails. Gives whether it worked. */
    boolean tryToEnd(Report ended) {
        return tryToWrite(ended, new Recovery(workspace)::save).isEmpty();
    }

    /** Leaves the entry for the recovery to settle. */
    Report endUnsettled(Report unknown) {
        return write(unknown, entry -> workspace.history().saveUnsettled(entry));
    }

    /** The report stands even if the history cannot take it: the ledger has the truth, and settles the entry later. */
    private Report write(Report ended, Consumer<HistoryEntry> saving) {
        tryToWrite(ended, saving)
                .filter(failure -> !Report.Failure.of(failure).equals(ended.error()))
                .ifPresent(failure ->
                        report.job().listener().notice("The history could not be written. " + failure.getMessage()));
        return ended;
    }

    private Optional<Refusal> tryToWrite(Report ended, Consumer<HistoryEntry> saving) {
        try {
            workspace.startWriting();
            HistoryEntry entry = entry(ended);
            saving.accept(entry);
            workspace.ended(entry);
            return Optional.empty();
        } catch (IOException | RuntimeException failure) {
            return Optional.of(Refusal.of(failure));
        }
    }

    private HistoryEntry entry(Report current) {
        Options inForce = report.target == null ? options : report.target.withRecipe(options);
        return new HistoryEntry(
                current,
                connection.address(),
                options.find(Option.LABEL).orElse(null),
                workspace.actor().name(),
                workspace.actor().account(),
                startedAt.toString(),
                size,
                sha256,
                original,
                fileName,
                archiveEntry,
                retryOf,
                rejectsOf,
                newTableFolder,
                null,
                null,
                null,
                inForce.values(),
                options.values());
    }
}
