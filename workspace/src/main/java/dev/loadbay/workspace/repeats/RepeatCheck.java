package dev.loadbay.workspace.repeats;

import dev.loadbay.core.Code;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.LedgerEntry;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.Source;
import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.FileTask;
import dev.loadbay.workspace.Status;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.state.HistoryEntry;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Keeps a file from doubling the rows of the last one of its name. That holds for the names that an inbox has brought
 * to the table, whoever imports the file. Where the file has only grown, an inbox loads the rest, and a person is asked.
 */
public record RepeatCheck(Workspace workspace, Connection connection, Destination destination, Target target) {
    private static final Question.Answer AGAIN = Option.AGAIN.answer("load all its rows anyway");

    /** Gives the task that is to run, and tells {@code notes} why if it is another. */
    public FileTask admit(FileTask task, Source source, Consumer<String> notes) throws IOException {
        HistoryEntry earlier = namesake(task).orElse(null);
        LedgerEntry.State state = earlier == null ? LedgerEntry.State.DROPPED : stateOf(earlier);
        if (earlier == null || state == LedgerEntry.State.DROPPED) {
            return task;
        }
        Comparison.Found found = compare(task, source, earlier);
        long grownAfter = found.overlap().grownAfter();
        long afterLine = task.options().find(Option.AFTER_LINE).orElse(0L);
        Long stoppedAfter = earlier.report().stoppedAfter();
        if (grownAfter > 0 && stoppedAfter != null && afterLine >= stoppedAfter) {
            // This finishes an import that stopped between its steps.
            return task;
        }
        boolean isWholeInTable =
                state == LedgerEntry.State.LIVE && earlier.report().status() == Status.DONE;
        if (grownAfter > 0 && isWholeInTable) {
            if (afterLine < grownAfter && !workspace.actor().isInbox()) {
                throw new Question(
                                Code.ALREADY_IMPORTED,
                                "Up to " + source.place(grownAfter) + ", the file has the rows that import "
                                        + earlier.id() + " loaded from a file of this name.",
                                Option.AFTER_LINE.answer(Long.toString(grownAfter), "load the rest"),
                                AGAIN)
                        .refusal();
            }
            long line = Math.max(grownAfter, afterLine);
            notes.accept("The file has grown since import " + earlier.id() + ", so only its rows after "
                    + source.place(line) + " are loaded.");
            Options options = found.notation().over(task.options()).with(Option.AFTER_LINE, Long.toString(line));
            return new FileTask(task.upload(), task.part(), options, task.job());
        }
        if (found.overlap().firstRepeat() > 0) {
            throw new Question(
                            Code.ALREADY_IMPORTED,
                            "The file repeats rows that import " + earlier.id()
                                    + " loaded from a file of this name, such as "
                                    + source.place(found.overlap().firstRepeat())
                                    + (isWholeInTable
                                            ? ", so appending it would double them."
                                            : ", and Loadbay cannot tell which of them the table still holds.")
                                    + " To match rows by a key, use --mode upsert.",
                            AGAIN)
                    .refusal();
        }
        return task;
    }

    /** The import whose rows this one could double. */
    private Optional<HistoryEntry> namesake(FileTask task) {
        Options options = target.withRecipe(task.options());
        if (target.table() == null
                || target.table().rowCount() == 0
                || options.mode() != Policies.Mode.APPEND
                || options.has(Option.AGAIN)) {
            return Optional.empty();
        }
        String name = task.upload().name();
        boolean isWatched = workspace.actor().isInbox()
                || workspace.history().hasComeByInbox(connection.address(), target.name(), task.label(), name);
        return isWatched
                ? workspace
                        .history()
                        .lastLoaded(connection.address(), target.name(), task.label(), name)
                        .filter(earlier -> !options.all(Option.SUPERSEDE).contains(earlier.id()))
                : Optional.empty();
    }

    /** The history does not learn that a table was dropped, or its rows replaced. Of an entry that is missing, nothing is sure. */
    private LedgerEntry.State stateOf(HistoryEntry earlier) {
        return destination.keepsRecords()
                ? destination.findImport(earlier.id()).map(LedgerEntry::state).orElse(LedgerEntry.State.REPLACED)
                : LedgerEntry.State.LIVE;
    }

    private Comparison.Found compare(FileTask task, Source source, HistoryEntry earlier) throws IOException {
        try {
            return new Comparison(workspace, destination, target, task, source, earlier).run();
        } catch (Refusal refusal) {
            if (refusal.code() != Code.PERMISSION) {
                throw refusal;
            }
            throw new Question(
                            Code.ALREADY_IMPORTED,
                            "Import " + earlier.id()
                                    + " loaded a file of this name, and Loadbay cannot look whether this one repeats its rows. "
                                    + refusal.getMessage(),
                            AGAIN)
                    .refusal();
        }
    }
}
