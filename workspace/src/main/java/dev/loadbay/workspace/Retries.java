package dev.loadbay.workspace;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.LedgerEntry;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.workspace.state.HistoryEntry;
import java.util.List;

/** An import's retries run one at a time, and leave the table with it. Only during the table's turn are they all known. */
record Retries(Workspace workspace) {
    /** Refuses with this code while another retry than {@code own} is at work. */
    void checkNoneRuns(String importId, String own, Code code) {
        if (workspace.retries().isAnyRunning(importId, own)) {
            throw new Refusal(
                    code, "Another command is loading or undoing rejects of import " + importId + ". Try again.");
        }
    }

    /** Those that go if the import is undone or superseded, newest first. If it is gone itself, the destination says so. */
    List<HistoryEntry> leavingWith(String importId, Destination destination) {
        List<HistoryEntry> retries = workspace.history().retries(importId).stream()
                .filter(retry -> retry.report().status().isLoaded())
                .toList();
        return retries.isEmpty() || isLive(importId, destination) ? retries : List.of();
    }

    static boolean isLive(String importId, Destination destination) {
        return destination
                .findImport(importId)
                .filter(entry -> entry.state() == LedgerEntry.State.LIVE)
                .isPresent();
    }

    /** The options of an import that also supersedes the retries of what it supersedes. */
    Options superseding(Options chosen, Destination destination) {
        Options options = chosen;
        for (String id : chosen.all(Option.SUPERSEDE)) {
            for (HistoryEntry retry : leavingWith(id, destination)) {
                options = options.with(Option.SUPERSEDE, retry.id());
            }
        }
        return options;
    }
}
