package dev.loadbay.app.http;

import static dev.loadbay.app.http.Route.Need.SIGNED_IN;
import static dev.loadbay.app.http.Route.Need.UPLOADER;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.Grid;
import dev.loadbay.workspace.ImportConnection;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Reversal;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.access.Level;
import dev.loadbay.workspace.erasure.Erasure;
import dev.loadbay.workspace.service.KeptOriginal;
import dev.loadbay.workspace.state.History;
import dev.loadbay.workspace.state.HistoryEntry;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Past imports, their originals, undo and erasure. */
final class HistoryRoutes {
    static final String ONE = "/api/imports/{id}";
    private static final Route.Parameter CONNECTION =
            Route.Parameter.query("connection", "string", "Only the imports into this connection.");
    private static final Route.Parameter TABLE =
            Route.Parameter.query("table", "string", "Only those into this table.");

    /**
     * An import's report, with what the history adds to it.
     *
     * @param connection its database's address, for an admin
     * @param mayChange whether the caller may undo it and fix its rejects
     * @param connectionName absent if no saved connection has that address
     * @param retries those of its retries whose rows are in the table, newest first
     * @param openRejects the bad cells and rows that are left
     */
    record PastImport(
            @JsonUnwrapped Report report,
            String connection,
            @Nullable String connectionName,
            @Nullable String label,
            String user,
            @Nullable String undoneBy,
            @Nullable String erasedBy,
            @Nullable String erasedAt,
            boolean mayChange,
            String startedAt,
            long size,
            @Nullable String sha256,
            boolean hasOriginal,
            @Nullable String retryOf,
            List<String> retries,
            long openRejects,
            @Nullable String archiveEntry,
            Map<String, List<String>> options,
            Map<String, List<String>> chosen) {

        static PastImport of(HistoryEntry entry, Workspace workspace) {
            String name = new ImportConnection(workspace, entry).name().orElse(null);
            return new PastImport(
                    entry.report(),
                    workspace.actor().admin() ? entry.connection() : requireNonNullElse(name, ""),
                    name,
                    entry.label(),
                    entry.user(),
                    entry.whoUndid(),
                    entry.erasedBy(),
                    entry.erasedAt(),
                    workspace
                            .permissions()
                            .may(
                                    Level.EDIT,
                                    workspace.history().folderOf(entry.id()).orElse(null)),
                    entry.startedAt(),
                    entry.size(),
                    entry.sha256(),
                    KeptOriginal.of(entry, workspace.files()).isPresent(),
                    entry.retryOf(),
                    workspace.history().liveRetries(entry.id()),
                    workspace.rejects().count(entry.id()),
                    entry.archiveEntry(),
                    entry.options(),
                    entry.chosen());
        }
    }

    private HistoryRoutes() {}

    static List<Route> all() {
        return List.of(
                Route.get("/api/imports", "The history, newest first, failed imports too.")
                        .needs(SIGNED_IN)
                        .with(CONNECTION, TABLE)
                        .givesPageOf(PastImport.class)
                        .by(HistoryRoutes::list),
                Route.get(ONE, "One import.")
                        .needs(SIGNED_IN)
                        .gives(200, PastImport.class)
                        .by(call -> PastImport.of(entry(call), call.workspace())),
                Route.get(ONE + "/original", "The file as it was sent.")
                        .needs(SIGNED_IN)
                        .gives(200, Route.Body.FILE)
                        .by(HistoryRoutes::download),
                Route.get(ONE + "/preview", "That file's first rows.")
                        .needs(SIGNED_IN)
                        .gives(200, Grid.class)
                        .by(call -> original(call).preview(call.service(), call.workspace())),
                Route.post(ONE + "/drafts", "Open that file again, with the choices that were made for it.")
                        .needs(UPLOADER)
                        .gives(201, DraftRoutes.SavedDraft.class)
                        .by(call -> DraftRoutes.add(call, original(call).reopen(call.uploads()))),
                Route.post(ONE + "/undo", "Take an import back, unless its rows have changed since.")
                        .needs(UPLOADER)
                        .with(Call.YES)
                        .gives(200, Destination.Undone.class)
                        .by(HistoryRoutes::undo),
                Route.post(
                                ONE + "/erase",
                                "Erase Loadbay's copies of an import's values, for good. Its rows stay in their table.")
                        .with(Call.YES)
                        .gives(200, Erasure.Erased.class)
                        .by(call -> erasure(call).ofImport(call.path("id"), null)));
    }

    static Erasure erasure(Call call) {
        return new Erasure(
                call.workspace(),
                call.impatient(),
                call.flag(Call.YES),
                call.service().newJob());
    }

    static HistoryEntry entry(Call call) {
        call.service().settleHistory(call.workspace());
        return call.workspace().entry(call.path("id"));
    }

    private static Page<PastImport> list(Call call) {
        Workspace workspace = call.workspace();
        call.service().settleHistory(workspace);
        History.Filter filter = call.permissions()
                .visible(
                        call.text(CONNECTION)
                                .map(name -> workspace.connections().named(name).address())
                                .orElse(null),
                        call.text(TABLE).map(name -> TableName.parse(name, "")).orElse(null));
        return new Page<>(
                workspace.history().list(filter, call.offset(), call.limit()).stream()
                        .map(entry -> PastImport.of(entry, workspace))
                        .toList(),
                workspace.history().count(filter));
    }

    private static KeptOriginal original(Call call) {
        return KeptOriginal.of(entry(call), call.workspace().files())
                .orElseThrow(() ->
                        new Refusal(Code.NOT_FOUND, "The file of this import was not kept, or is kept no longer."));
    }

    private static @Nullable Object download(Call call) throws IOException {
        KeptOriginal original = original(call);
        InputStream bytes = original.open();
        call.attach(original.name());
        call.http().res().setContentLengthLong(original.entry().size());
        call.http().result(bytes);
        return null;
    }

    private static Destination.Undone undo(Call call) {
        HistoryEntry entry = entry(call);
        Options options = call.service().limits().options();
        return new Reversal(call.workspace())
                .undo(
                        entry,
                        call.workspace().connectionOf(entry, null),
                        call.flag(Call.YES) ? options.with(Option.YES) : options,
                        call.service().newJob());
    }
}
