package dev.loadbay.workspace.service;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Background;
import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Upload;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.access.Actor;
import dev.loadbay.workspace.access.Level;
import dev.loadbay.workspace.flows.Arrival;
import dev.loadbay.workspace.flows.Conversion;
import dev.loadbay.workspace.flows.Flow;
import dev.loadbay.workspace.flows.FlowRun;
import dev.loadbay.workspace.flows.FlowSource;
import dev.loadbay.workspace.flows.FlowStore;
import dev.loadbay.workspace.flows.Flows;
import dev.loadbay.workspace.flows.Staged;
import dev.loadbay.workspace.flows.ViewerQuery;
import dev.loadbay.workspace.state.Version;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Conversions, previews and runs of flows, for one request. What can be refused at once is, before a job starts. */
public record FlowJobs(Service service, Workspace workspace) {
    /** A request waits for the conversion of a file up to this size. */
    private static final long SMALL_FILE = 4 << 20;

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);
    private static final Duration HEARTBEAT = Duration.ofSeconds(1);

    public Flows flows() {
        return flows(workspace);
    }

    private Flows flows(Workspace own) {
        return new Flows(own, service.limits().options());
    }

    /** Starts to convert a file for a source. How that goes is stored, so that every server can tell. */
    public void startConversion(String id, String alias, Arrival.SourceRequest request, Version version)
            throws IOException {
        Flow flow = flows().get(id, Level.EDIT);
        flow.checkSource(FlowSource.checkedAlias(alias), version);
        service.limits().under(request.options());
        String name;
        long size;
        if (request.upload() == null) {
            FlowSource.Original kept = flow.requireSource(requireNonNullElse(request.sameFileAs(), alias))
                    .original();
            name = kept.name();
            size = kept.size();
        } else {
            Uploads.UploadState upload = service.uploads(workspace).get(request.upload());
            name = upload.name();
            size = upload.size();
        }
        Arrival arrival = new Arrival(
                        UUID.randomUUID().toString(), alias, workspace.actor().account(), name, request, 0, 0, null)
                .at(0, null);
        flows().store().addArrival(id, arrival);
        RunningJob running = service.jobs()
                .start(workspace.actor(), JobState.Kind.CHECK, uploadsOf(List.of(request)), (own, job) -> {
                    Job work = job.newJob();
                    try (Staged staged = new Staged()) {
                        Conversion file = convert(own, flow, alias, request, staged, work);
                        if (file.report().error() == null) {
                            flows(own).accept(id, arrival, file, version, work);
                        }
                        job.reports.add(file.report());
                    }
                });
        Background.run("arrival", () -> follow(running, arrival))
                .completeOnTimeout(null, size <= SMALL_FILE ? LONGEST_WAIT.toMillis() : 0, TimeUnit.MILLISECONDS)
                .join();
    }

    private void follow(RunningJob job, Arrival arrival) {
        try (Workspace own = service.open(Actor.owner())) {
            FlowStore store = flows(own).store();
            JobState state = afterHeartbeat(job);
            for (; state.state() != JobState.Stage.ENDED; state = afterHeartbeat(job)) {
                if (!store.updateArrival(arrival.at(state.progress(), null))) {
                    job.cancel();
                }
            }
            // One that was accepted is no longer there to update.
            store.updateArrival(
                    state.error() == null
                            ? arrival.at(1, state.reports().getFirst())
                            : arrival.failed(state.error().refusal()));
        }
    }

    private static JobState afterHeartbeat(RunningJob job) {
        job.ended
                .copy()
                .completeOnTimeout(null, HEARTBEAT.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        return job.state();
    }

    private Conversion convert(
            Workspace own, Flow flow, String alias, Arrival.SourceRequest request, Staged staged, Job job)
            throws IOException {
        Upload upload = request.upload() == null
                ? null
                : staged.hold(service.uploads(own).open(request.upload()));
        Options chosen = withoutLimits(request.options());
        return staged.add(flows(own)
                .convert(
                        flow,
                        new Conversion.Request(alias, upload, request.sameFileAs(), request.entry(), chosen),
                        job));
    }

    /** Refuses a request's own limits. */
    public Options withoutLimits(@Nullable Map<String, List<String>> given) {
        return service.limits().under(given).only(option -> option.group() != Option.Group.LIMITS);
    }

    static List<String> uploadsOf(Collection<Arrival.SourceRequest> requests) {
        return requests.stream()
                .map(Arrival.SourceRequest::upload)
                .filter(Objects::nonNull)
                .toList();
    }

    /** With no {@code sql} it shows the flow's own. */
    public RunningJob startPreview(String id, @Nullable String sql, int rows) {
        Flow flow = flows().get(id, sql == null ? Level.VIEW : Level.EDIT);
        return service.jobs()
                .start(
                        workspace.actor(),
                        JobState.Kind.QUERY,
                        List.of(),
                        (own, job) -> job.grid = flows(own)
                                .query(flow, List.of())
                                .preview(requireNonNullElse(sql, flow.sql()), rows, job.newJob()));
    }

    /** {@code swaps} are by alias. The report is a file's if that was refused, and has no id then. */
    public String startRun(String id, Map<String, Arrival.SourceRequest> swaps, Options answers, Version version) {
        FlowRun run = new FlowRun(flows(), id, swaps.keySet());
        run.flow().check(version);
        List<String> uploads = uploadsOf(swaps.values());
        if (uploads.size() < swaps.size()) {
            throw new Refusal(Code.USAGE, "Each source that is given to a run needs an upload.");
        }
        String lane = ImportOrder.lane(
                run.connection(), run.flow().options().find(Option.TABLE).orElseThrow());
        return service.jobs()
                .submit(workspace, new ImportOrder.OfFlow(id, swaps, answers.values(), version.seen()), lane);
    }

    FlowRun runOf(ImportOrder.OfFlow order) {
        return new FlowRun(flows(), order.id(), order.swaps().keySet());
    }

    Report run(ImportOrder.OfFlow order, RunningJob job) throws IOException {
        FlowRun run = runOf(order);
        if (!workspace.history().hasLoaded(job.id)) {
            run.flow().check(new Version(order.version()));
        }
        try (Staged staged = new Staged()) {
            for (var swap : order.swaps().entrySet()) {
                Report read = convert(workspace, run.flow(), swap.getKey(), swap.getValue(), staged, job.newJob())
                        .report();
                if (read.error() != null) {
                    return read;
                }
            }
            return run.publish(job.id, staged.files(), new Options(order.answers()), job.newJob());
        }
    }

    /** The SQL box of someone who is no admin. */
    public RunningJob startViewerQuery(@Nullable String connectionName, String sql, int rows) {
        Connection connection = workspace.connections().named(connectionName);
        return service.jobs()
                .start(
                        workspace.actor(),
                        JobState.Kind.QUERY,
                        List.of(),
                        (own, job) -> job.grid = new ViewerQuery(flows(own), connection, job.newJob()).run(sql, rows));
    }
}
