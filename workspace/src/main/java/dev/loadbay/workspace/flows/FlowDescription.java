package dev.loadbay.workspace.flows;

import dev.loadbay.core.load.RowCounts;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Status;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.access.Actor;
import dev.loadbay.workspace.access.Level;
import dev.loadbay.workspace.state.HistoryEntry;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A flow, as far as the actor is told of it.
 *
 * @param folder its folder's id, if it is in one
 * @param level what the actor may do with it
 * @param options the table, and how it is loaded
 * @param arrivals the files that are being converted for sources, or were refused
 */
public record FlowDescription(
        String id,
        String name,
        @Nullable String folder,
        Level level,
        String sql,
        String connection,
        Map<String, List<String>> options,
        List<SourceDescription> sources,
        List<ArrivalDescription> arrivals,
        String version) {

    /** {@code report} tells how its file was read. */
    public record SourceDescription(
            String alias,
            FlowFile file,
            @Nullable String entry,
            @Nullable String sheet,
            Report report,
            String version) {}

    public record FlowFile(String id, String alias, String name, long size) {
        static FlowFile of(String alias, FlowSource.Original original) {
            return new FlowFile(original.id(), alias, original.name(), original.size());
        }
    }

    /** Only whoever sent the file is told more than its alias and its progress. */
    public record ArrivalDescription(
            String alias,
            boolean converting,
            double progress,
            @Nullable String fileName,
            Arrival.@Nullable SourceRequest request,
            @Nullable Report refused) {}

    /** {@code id} is its import's. Why it failed is told to those who may view that import. */
    public record PastRun(
            String id,
            String user,
            String startedAt,
            Status status,
            @Nullable String table,
            RowCounts rows,
            Report.@Nullable Failure error,
            String sql,
            List<FlowFile> files) {}

    public static FlowDescription of(Flow flow, Flows flows) {
        Actor actor = flows.workspace().actor();
        return new FlowDescription(
                flow.id(),
                flow.name(),
                flow.folder().isEmpty() ? null : flow.folder(),
                flows.workspace().permissions().levelIn(flow.folder()).orElseThrow(),
                flow.sql(),
                actor.admin() ? flow.connection() : flow.connection().replaceFirst("(?s):.*", ":"),
                flow.options().values(),
                flow.sources().stream()
                        .map(source -> new SourceDescription(
                                source.alias(),
                                FlowFile.of(source.alias(), source.original()),
                                source.entry(),
                                source.sheet(),
                                source.report(),
                                flow.versionOf(source.alias())))
                        .toList(),
                flows.store().arrivals(flow.id()).stream()
                        .map(arrival -> describe(arrival, actor))
                        .toList(),
                flow.version());
    }

    private static ArrivalDescription describe(Arrival arrival, Actor actor) {
        boolean isOwn = arrival.account().equals(actor.account());
        return new ArrivalDescription(
                arrival.alias(),
                arrival.refused() == null,
                arrival.progress(),
                isOwn ? arrival.fileName() : null,
                isOwn ? arrival.request() : null,
                isOwn ? arrival.refused() : null);
    }

    /** Newest first. */
    public static List<PastRun> runsOf(Flow flow, Flows flows, long offset, int limit) {
        Workspace workspace = flows.workspace();
        return flows.store().runs(flow.id(), offset, limit).stream()
                .map(run -> {
                    HistoryEntry entry = workspace.history().get(run.importId());
                    Report report = entry.report();
                    return new PastRun(
                            entry.id(),
                            entry.user(),
                            entry.startedAt(),
                            report.status(),
                            report.table(),
                            report.rows(),
                            workspace.permissions().mayView(entry) ? report.error() : null,
                            run.sql(),
                            run.files().entrySet().stream()
                                    .map(file -> FlowFile.of(file.getKey(), file.getValue()))
                                    .toList());
                })
                .toList();
    }
}
