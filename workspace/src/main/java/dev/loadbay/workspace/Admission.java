package dev.loadbay.workspace;

import dev.loadbay.core.Code;
import dev.loadbay.core.Question;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.plan.TableRules;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.table.Table;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What must be settled between a file and an existing table before any row is read. */
final class Admission {
    private Admission() {}

    static void checkReplace(Target target, Options options, boolean asks) {
        Table table = target.table();
        if (table == null || options.find(Option.MODE).orElse(null) != Policies.Mode.REPLACE) {
            return;
        }
        TableRules.checkMayRemoveRows(table, "replace");
        if (asks && !options.has(Option.YES)) {
            throw new Question(
                            Code.CONFIRM,
                            "This replaces the " + Words.count(table.rowCount(), "row") + " of " + table.name() + ".",
                            Option.YES.answer("replace them"))
                    .refusal();
        }
    }

    /**
     * Asks before the same bytes are appended twice. Gives a sentence if the user has said to do nothing then. The file
     * is hashed up front only if the table holds one of the same size.
     */
    static Optional<String> alreadyImported(FileTask task, Layout layout, Target target, Destination destination) {
        Options options = task.options();
        boolean replaces = options.find(Option.MODE).orElse(null) == Policies.Mode.REPLACE;
        if (target.table() == null || options.has(Option.AGAIN) || replaces) {
            return Optional.empty();
        }
        Optional<String> held = destination
                .liveImports(target.name(), task.upload().size())
                .stream()
                .filter(entry -> entry.part().equals(task.partOfFile(layout))
                        && entry.sha256().equals(task.upload().sha256()))
                .findFirst()
                .map(entry -> "The table " + target.name() + " already holds this file: import " + entry.id()
                        + " loaded it at " + entry.loadedAt().truncatedTo(ChronoUnit.SECONDS) + ".");
        if (held.isPresent() && !options.has(Option.SKIP_IMPORTED)) {
            throw new Question(
                            Code.ALREADY_IMPORTED,
                            held.get(),
                            Option.SKIP_IMPORTED.answer("do nothing"),
                            Option.AGAIN.answer("load its rows a second time"))
                    .refusal();
        }
        return held;
    }

    static Optional<String> undoObstacle(ImportPlan plan, @Nullable Destination destination) {
        if (plan.options().has(Option.APPEND_ONLY)) {
            return Optional.of("the table is append-only");
        }
        if (plan.options().get(Option.UNDO_DAYS) == 0) {
            return Optional.of("--undo-days is 0");
        }
        return destination == null ? Optional.empty() : destination.undoObstacle(plan);
    }
}
