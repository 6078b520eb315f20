package dev.loadbay.workspace.flows;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Scratch;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.Input;
import dev.loadbay.core.read.Source;
import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.FileTask;
import dev.loadbay.workspace.Importer;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Status;
import dev.loadbay.workspace.Upload;
import dev.loadbay.workspace.access.Level;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Publishes a flow's rows, as an import. New files take their sources' places only if it loads. */
public final class FlowRun {
    /** A run that stopped at these has only asked to be confirmed. */
    private static final Set<String> UNCONFIRMED = Set.of(Code.CONFIRM.id(), Code.PRODUCTION.id());

    private final Flows flows;
    private final Flow flow;
    private final Connection connection;

    /** Refuses at once someone who may not run it, or give it files for these {@code swapped} sources. */
    public FlowRun(Flows flows, String id, Collection<String> swapped) {
        this.flows = flows;
        flow = flows.get(id, Level.RUN);
        flows.workspace().permissions().requireRun(flow.folder(), !swapped.isEmpty());
        swapped.forEach(flow::requireSource);
        if (flow.sql().isEmpty() || !flow.options().has(Option.TABLE)) {
            throw new Refusal(Code.USAGE, "The flow needs a query and a table before it can run.");
        }
        connection = flows.connection(flow.connection(), flow.sealedPassword());
    }

    public Connection connection() {
        return connection;
    }

    public Flow flow() {
        return flow;
    }

    public Report publish(String importId, List<Conversion> files, Options answers, Job job) throws IOException {
        Options options = Flow.checked(answers, Flow::runsWith, "a run")
                .over(flow.options())
                .over(flows.limits());
        if (!flow.folder().isEmpty() && !answers.has(Option.FOLDER)) {
            options = options.with(
                    Option.FOLDER,
                    flows.workspace().folders().get(flow.folder()).name());
        }
        FlowQuery query = flows.query(flow, files);
        if (!files.isEmpty()) {
            query.bind(job);
        }
        Map<String, FlowSource.Original> originals = new LinkedHashMap<>();
        query.flow().sources().forEach(source -> originals.put(source.alias(), source.original()));
        flows.workspace().startWriting();
        flows.store().saveRun(flow.id(), new FlowStore.Run(importId, flow.sql(), originals));
        long size =
                originals.values().stream().mapToLong(FlowSource.Original::size).sum();
        Report report = load(
                importId,
                query,
                size,
                options,
                answers.has(Option.FOLDER) ? Importer.Guard.NONE : new FolderGuard(),
                job);
        settle(importId, report, files);
        return report;
    }

    private Report load(String importId, FlowQuery query, long size, Options options, Importer.Guard guard, Job job)
            throws IOException {
        String name = "flow " + flow.name();
        try (Scratch scratch = new Scratch();
                Result result = new Result(query, scratch.newFile());
                Upload upload = Upload.derived(name, size, query.fingerprint())) {
            FileTask task = new FileTask(upload, new Input.Part(name, "", "", "", result), options, job);
            return Importer.runGuarded(importId, flows.workspace(), connection, task, guard);
        }
    }

    private void settle(String importId, Report report, List<Conversion> files) throws IOException {
        FlowStore store = flows.store();
        if (report.status().hasRows() || report.status() == Status.UNKNOWN) {
            if (!files.isEmpty()) {
                flows.change(
                        flow.id(),
                        files,
                        () -> store.find(flow.id())
                                .orElseThrow(() -> new Refusal(
                                        Code.NOT_FOUND,
                                        "The rows are loaded, but the flow has been removed meanwhile.")));
            }
        } else if (report.error() != null && UNCONFIRMED.contains(report.error().code())) {
            flows.tidyingAfter(flow.id(), new HashSet<>(), () -> store.deleteRun(importId));
        } else {
            flows.tidyingAfter(
                    flow.id(),
                    new HashSet<>(),
                    () -> store.saveRun(flow.id(), new FlowStore.Run(importId, flow.sql(), Map.of())));
        }
    }

    /** A flow may publish to a table in another folder, so that is asked only until it has done so once. */
    private final class FolderGuard implements Importer.Guard {
        @Override
        public Options forFolder(Target target, Options options) {
            if (target.table() == null) {
                return options;
            }
            boolean isSettled = flows.workspace()
                            .folders()
                            .folderOf(connection.address(), target.name())
                            .isEmpty()
                    || flows.store().hasLoaded(flow.id(), connection.address(), target.name());
            return isSettled ? options.without(Option.FOLDER) : options;
        }
    }

    /** The query's rows. It runs when the import first wants them, which is after all that may refuse or ask without them. */
    private final class Result implements Input.SourceOpener, AutoCloseable {
        private final FlowQuery query;
        private final Path file;
        private @Nullable Input input;

        Result(FlowQuery query, Path file) {
            this.query = query;
            this.file = file;
        }

        @Override
        public Source open(Options options, Job job) throws IOException {
            if (input == null) {
                query.writeTo(file, job);
                input = flows.workspace().adapters().inputs().open(file, "result.parquet", flows.limits(), job);
            }
            return input.parts().getFirst().opener().open(flows.limits(), job);
        }

        @Override
        public void close() throws IOException {
            if (input != null) {
                input.close();
            }
        }
    }
}
