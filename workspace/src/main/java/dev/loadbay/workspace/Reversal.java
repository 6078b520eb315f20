package dev.loadbay.workspace;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.workspace.access.Level;
import dev.loadbay.workspace.state.History;
import dev.loadbay.workspace.state.HistoryEntry;
import java.util.List;
import java.util.stream.Stream;

/** Takes earlier imports back: by undo, or by an import that supersedes them. */
public record Reversal(Workspace workspace) {
    /** The options with whole ids to supersede, and by default their table. */
    public Options superseding(Options chosen) {
        Options options = chosen.without(Option.SUPERSEDE);
        for (String id : chosen.all(Option.SUPERSEDE)) {
            HistoryEntry earlier = workspace.entry(id);
            if (!earlier.report().status().isLoaded()) {
                throw new Refusal(
                        Code.CANNOT_UNDO,
                        "Import " + earlier.id() + " cannot be superseded: its status is "
                                + earlier.report().status() + ".");
            }
            options = options.with(Option.SUPERSEDE, earlier.id());
            options = options.has(Option.TABLE)
                    ? options
                    : options.with(Option.TABLE, earlier.table().toString());
        }
        return options;
    }

    /** Undoes the import and its retries, or none of them. */
    public Destination.Undone undo(HistoryEntry entry, Connection connection, Options options, Job job) {
        workspace.permissions().requireEntry(Level.EDIT, entry);
        Status status = entry.report().status();
        if (!status.isLoaded() || !connection.connector().exists()) {
            String reason = status == Status.UNDONE
                    ? "it has been undone already"
                    : status.isLoaded() ? "its database is gone" : "its status is " + status;
            throw new Refusal(Code.CANNOT_UNDO, "Import " + entry.id() + " cannot be undone: " + reason + ".");
        }
        connection.checkMayWrite(
                "undo the import of " + entry.report().file() + " into " + entry.table(), options.has(Option.YES));

        try (Destination destination = connection.open(Destination.Access.WRITE, options, job)) {
            destination.takeTurn(entry.table());
            new Recovery(workspace).in(connection, destination);
            Retries retries = new Retries(workspace);
            retries.checkNoneRuns(entry.id(), "", Code.BUSY);
            List<String> ids = Stream.concat(retries.leavingWith(entry.id(), destination).stream(), Stream.of(entry))
                    .map(HistoryEntry::id)
                    .toList();
            List<History.Claim> claims = ids.stream().map(workspace::claim).toList();
            try {
                return undo(entry, ids, destination, job);
            } finally {
                claims.forEach(History.Claim::close);
            }
        }
    }

    private Destination.Undone undo(HistoryEntry entry, List<String> ids, Destination destination, Job job) {
        List<HistoryEntry> undoing = ids.stream()
                .map(workspace.history()::get)
                .map(one -> one.whoUndid() == null
                        ? one.beingUndoneBy(workspace.actor().name())
                        : one)
                .toList();
        workspace.inTransaction(() -> undoing.forEach(workspace.history()::saveUnsettled));
        Refusal refusal = null;
        try {
            Destination.Undone undone = destination.undo(entry.table(), ids);
            if (undone.droppedTable()) {
                workspace.folders().forget(entry.connection(), entry.table());
            }
            return undone;
        } catch (Refusal refused) {
            refusal = refused;
            throw refused.code() == Code.INTERRUPTED && job.reasonToStop() != null
                    ? new Refusal(
                            Code.UNKNOWN_OUTCOME,
                            "The undo was stopped while the database did not answer. Once it does, the history tells whether the undo went through.",
                            refused)
                    : requireNonNullElse(job.reasonToStop(), refused);
        } finally {
            if (refusal == null || refusal.code() != Code.INTERRUPTED) {
                undoing.forEach(one -> new Recovery(workspace).settle(one, destination));
            }
        }
    }
}
