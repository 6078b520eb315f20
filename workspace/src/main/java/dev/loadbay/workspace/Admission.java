package dev.loadbay.workspace;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Json;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.LedgerEntry;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.plan.TableRules;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.state.History;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** What must be settled between a file and an existing table before any row is read. */
final class Admission {
    private Admission() {}

    /** Finds the table, and with {@code Access.WRITE} waits for its turn first. */
    static Target target(FileTask task, Destination destination, Destination.Access access) {
        TableName name = destination.resolve(task.table(destination.defaultSchema(), destination.storage()));
        if (access == Destination.Access.WRITE) {
            destination.takeTurn(name);
            // Whoever had the turn may have created it under another spelling.
            name = destination.resolve(name);
        }
        return new Target(name, destination.describe(name).orElse(null), destination.storage(), false);
    }

    /** Changes with whatever of the table bears on how a file is read and stored, and not with its rows. */
    static String basis(Target target) {
        Table table = target.table();
        return DigestUtils.sha256Hex(
                table == null
                        ? ""
                        : Json.write(List.of(
                                TableDescription.of(table).columns(),
                                table.memory(),
                                new TreeSet<>(table.onlyNulls()))));
    }

    static void checkBasis(Target target, @Nullable String checked) {
        if (checked != null && !checked.equals(basis(target))) {
            throw new Refusal(
                    Code.TABLE_CHANGED,
                    "The columns or the recipe of " + target.name()
                            + " have changed since the file was checked, so nothing is written. Check it again.");
        }
    }

    static void checkMode(Target target, Options chosen, boolean asks) {
        Options options = target.withRecipe(chosen);
        Policies.Mode mode = options.mode();
        boolean supersedes = options.has(Option.SUPERSEDE);
        if ((mode == Policies.Mode.REPLACE && supersedes)
                || (options.has(Option.COMMIT_EVERY) && (mode == Policies.Mode.REPLACE || supersedes))) {
            throw new Refusal(
                    Code.USAGE,
                    "Use only one of --mode replace, --supersede and --commit-every: the first two swap rows in one transaction.");
        }
        Table table = target.table();
        if (table != null && (mode == Policies.Mode.REPLACE || mode.updates() || supersedes)) {
            TableRules.checkMayRemoveRows(table, supersedes ? "superseding" : Words.of(mode));
        }
        if (table != null && asks && mode == Policies.Mode.REPLACE && !options.has(Option.YES)) {
            String rows = table.rowCount() == Table.UNCOUNTED ? "rows" : Words.count(table.rowCount(), "row");
            throw new Question(
                            Code.CONFIRM,
                            "This replaces the " + rows + " of " + table.name() + ".",
                            Option.YES.answer("replace them"))
                    .refusal();
        }
    }

    static long supersededRows(Options options, Destination destination) {
        return options.all(Option.SUPERSEDE).stream()
                .flatMap(id -> destination.findImport(id).stream())
                .mapToLong(entry -> entry.rows().inserted())
                .sum();
    }

    /**
     * Asks before the same bytes are appended twice. Gives a sentence if the user has said to do nothing then. The file
     * is hashed up front only if the table holds one of the same size.
     */
    static Optional<String> alreadyImported(
            FileTask task, Layout layout, Target target, Supplier<List<LedgerEntry>> sameSize) {
        Options options = target.withRecipe(task.options());
        Table table = target.table();
        boolean doubles = options.mode() == Policies.Mode.APPEND
                || (options.mode().isKeyed() && options.has(Option.SKIP_IMPORTED));
        if (table == null || table.rowCount() == 0 || options.has(Option.AGAIN) || !doubles) {
            return Optional.empty();
        }
        String part = task.partOfFile(layout.details());
        LedgerEntry held = sameSize.get().stream()
                .filter(entry -> !options.all(Option.SUPERSEDE).contains(entry.id()))
                .filter(entry -> FileTask.withoutFilter(entry.part()).equals(FileTask.withoutFilter(part))
                        && (entry.sha256().isEmpty()
                                || entry.sha256().equals(task.upload().sha256())))
                .max(Comparator.comparingLong(entry -> requireNonNullElse(
                        entry.stoppedAfter(), Long.MAX_VALUE - (entry.part().equals(part) ? 0 : 1))))
                .orElse(null);
        Long line = held == null ? null : held.stoppedAfter();
        if (held == null || (line != null && options.find(Option.AFTER_LINE).orElse(0L) >= line)) {
            return Optional.empty();
        }
        boolean sure = !held.sha256().isEmpty();
        boolean whole = sure && line == null && held.part().equals(part);
        String extent = line != null ? " up to line " + line : whole || !sure ? "" : ", with other rows skipped";
        String sentence = "The table " + target.name() + (sure ? " already holds this file" : " may hold this file")
                + extent + ": import " + held.id()
                + (sure ? " loaded it at " : ", whose outcome is unknown, started at ")
                + held.loadedAt().truncatedTo(ChronoUnit.SECONDS) + ".";
        if (whole && options.has(Option.SKIP_IMPORTED)) {
            return Optional.of(sentence);
        }
        Question.Answer again = Option.AGAIN.answer(
                sure ? "load its rows a second time" : "load it, having seen that its rows are not there");
        Question.Answer other = line == null
                ? Option.SKIP_IMPORTED.answer("do nothing")
                : Option.AFTER_LINE.answer(line.toString(), "load the rest");
        throw new Question(
                        Code.ALREADY_IMPORTED, sentence, whole || line != null ? List.of(other, again) : List.of(again))
                .refusal();
    }

    /** The imports of a file of this size: from the ledger or, for a user who cannot keep one, from the history. */
    static Supplier<List<LedgerEntry>> importsLike(
            FileTask task, Workspace workspace, Connection connection, Destination destination, Target target) {
        long size = task.upload().size();
        return () -> destination.keepsRecords()
                ? destination.liveImports(requireNonNull(target.table()), size, task.upload()::sha256).stream()
                        .filter(entry -> entry.sha256().isEmpty()
                                || entry.sha256().equals(task.upload().sha256()))
                        .filter(entry -> !destination.isGone(entry, requireNonNull(target.table())))
                        .toList()
                : workspace
                        .history()
                        .list(new History.Filter(connection.address(), target.name()), 0, Long.MAX_VALUE)
                        .stream()
                        .filter(entry -> entry.size() == size
                                && (entry.report().status().hasRows()
                                        || entry.report().status() == Status.UNKNOWN))
                        .filter(entry -> task.isSameEntry(entry.report().file()))
                        .map(entry -> new LedgerEntry(
                                entry.id(),
                                target.name(),
                                LedgerEntry.State.LIVE,
                                new FileTask(task.upload(), task.part(), new Options(entry.options()), task.job())
                                        .partOfFile(entry.report().read()),
                                size,
                                entry.report().status() == Status.UNKNOWN ? "" : requireNonNullElse(entry.sha256(), ""),
                                Instant.parse(entry.startedAt()),
                                entry.report().rows(),
                                entry.report().stoppedAfter()))
                        .toList();
    }

    static Optional<String> undoObstacle(
            ImportPlan plan, @Nullable Destination destination, @Nullable String committedId) {
        if (plan.options().has(Option.APPEND_ONLY)) {
            return Optional.of("the table is append-only");
        }
        if (plan.options().get(Option.UNDO_DAYS) == 0) {
            return Optional.of("--undo-days is 0");
        }
        return destination == null ? Optional.empty() : destination.undoObstacle(plan, committedId);
    }

    /** What it costs that no ledger can be kept, if none can. Asks if that is not for want of a privilege. */
    static Optional<String> costOfNoLedger(Destination destination, Options options) {
        if (destination.keepsRecords()) {
            return Optional.empty();
        }
        Optional<String> publication = destination.publicationOfRecords();
        String cause = publication
                .map(name -> "The publication " + name
                        + " would send Loadbay's ledger to its subscribers, which stop at a table that they lack.")
                .orElse("This user may not create Loadbay's ledger in the database.");
        if (options.has(Option.COMMIT_EVERY)) {
            throw new Refusal(
                    Code.PERMISSION,
                    cause + " --commit-every needs the ledger to record how far it got. Leave the option out.");
        }
        String cost = cause + " Without it, imports cannot be undone, the table remembers no recipe, "
                + "only this history knows which files it holds, and after a crash you must look whether the rows arrived.";
        if (publication.isPresent() && !options.has(Option.NO_LEDGER)) {
            throw new Question(
                            Code.NO_LEDGER,
                            cost
                                    + " Subscribers also need any table or column that the import creates. To have a ledger, publish only your own schemas or tables.",
                            Option.NO_LEDGER.answer("load without a ledger"))
                    .refusal();
        }
        return Optional.of(cost);
    }
}
