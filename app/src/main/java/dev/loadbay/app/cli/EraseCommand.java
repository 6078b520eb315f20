package dev.loadbay.app.cli;

import dev.loadbay.app.cli.Command.Switch;
import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Parsers;
import dev.loadbay.workspace.erasure.Erasure;
import dev.loadbay.workspace.service.ServerLimits;
import java.util.List;
import java.util.stream.Stream;

/** Erases Loadbay's own copies of imported values. */
final class EraseCommand {
    private static final Switch TABLE = new Switch(
            "table", null, "[SCHEMA.]NAME", "Erase every import into this table, which may have been dropped.");
    private static final Switch OLDER = new Switch(
            "originals-older-than",
            null,
            "TIME",
            "Delete only originals: those of imports older than this, such as 90d.");

    private EraseCommand() {}

    static Command command() {
        return new Command(
                "erase",
                "[ID]",
                "Erase Loadbay's copies of an import's values, for good. Rows stay in their table.",
                List.of(TABLE, OLDER, Switch.CONNECTION, Switch.YES),
                Option.LOCK_TIMEOUT::equals,
                List.of("5f0c2e9a --yes", "--table orders --yes", "--originals-older-than 90d --yes"),
                EraseCommand::run);
    }

    private static int run(Invocation invocation) {
        long named = invocation.operands().size()
                + Stream.of(TABLE, OLDER).filter(invocation::has).count();
        if (named != 1) {
            throw new Refusal(
                    Code.USAGE, "Say what to erase with one of an import's ID, --table and --originals-older-than.");
        }
        if (invocation.has(OLDER) && invocation.has(Switch.CONNECTION)) {
            throw new Refusal(Code.USAGE, "--originals-older-than covers every connection. Leave --connection out.");
        }
        Erasure.Erased erased = invocation.confirming(confirmed -> erase(invocation, confirmed));
        invocation.endProgress();
        if (invocation.json()) {
            invocation.printJson(erased);
            return Cli.DONE;
        }
        String originals = Words.count(erased.originals(), "original");
        invocation.print(
                invocation.has(OLDER)
                        ? "Deleted " + originals + "."
                        : "Erased " + Words.count(erased.imports().size(), "import") + ", with " + originals + ", "
                                + Words.count(erased.uploads(), "upload") + " and "
                                + Words.count(erased.rejects(), "reject") + ".");
        if (!erased.undoEnded().isEmpty()) {
            invocation.print(Words.count(erased.undoEnded().size(), "import") + " can no longer be undone.");
        }
        erased.stays().forEach(invocation::print);
        return Cli.DONE;
    }

    private static Erasure.Erased erase(Invocation invocation, boolean confirmed) {
        Erasure erasure = new Erasure(invocation.workspace, invocation.options, confirmed, invocation.newJob(""));
        return invocation
                .value(TABLE)
                .map(table -> erasure.ofTable(invocation.connection(), table))
                .or(() -> invocation
                        .value(OLDER)
                        .map(age -> erasure.ofOriginalsOlderThan(
                                Parsers.parse(OLDER.name(), age, ServerLimits::retention))))
                .orElseGet(() -> erasure.ofImport(
                        invocation.operands().getFirst(),
                        invocation.value(Switch.CONNECTION).orElse(null)));
    }
}
