package dev.loadbay.app.http;

import static dev.loadbay.app.http.Route.Need.SIGNED_IN;
import static dev.loadbay.app.http.Route.Need.UPLOADER;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.access.Level;
import dev.loadbay.workspace.flows.Arrival;
import dev.loadbay.workspace.flows.Flow;
import dev.loadbay.workspace.flows.FlowDescription;
import dev.loadbay.workspace.flows.FlowSource;
import dev.loadbay.workspace.flows.Flows;
import dev.loadbay.workspace.service.FlowJobs;
import dev.loadbay.workspace.service.JobState;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Flows: their sources, previews and runs. */
final class FlowRoutes {
    private static final String ALL = "/api/flows";
    private static final String ONE = ALL + "/{id}";
    private static final String SOURCE = ONE + "/sources/{alias}";
    private static final int PREVIEW_ROWS = 200;

    /**
     * @param folder its id; absent for none
     * @param sql by default the one that it has
     * @param connection a saved connection's name; by default the one that it has, at first the built-in warehouse
     * @param options the table, the mode, the key and so on, as for an import; by default those that it has
     */
    record FlowRequest(
            String name,
            @Nullable String folder,
            @Nullable String sql,
            @Nullable String connection,
            @Nullable Map<String, List<String>> options) {}

    record ListedFlow(String id, String name, @Nullable String folder) {}

    record FlowPreviewRequest(@Nullable String sql) {}

    /** A new file for a source. */
    record Swap(
            String alias,
            String upload,
            @Nullable String entry,
            @Nullable Map<String, List<String>> options) {}

    /** {@code options} are this run's answers, such as yes. */
    record RunRequest(
            @Nullable List<Swap> sources, @Nullable Map<String, List<String>> options) {}

    private FlowRoutes() {}

    static List<Route> all() {
        return List.of(
                Route.get(ALL, "The flows that the caller may view.")
                        .needs(SIGNED_IN)
                        .givesPageOf(ListedFlow.class)
                        .by(call -> Page.of(
                                flows(call).list().stream()
                                        .map(flow -> new ListedFlow(
                                                flow.id(),
                                                flow.name(),
                                                flow.folder().isEmpty() ? null : flow.folder()))
                                        .toList(),
                                call)),
                Route.post(ALL, "Add one. Its sources come next, and then its query.")
                        .needs(UPLOADER)
                        .takes(FlowRequest.class)
                        .gives(201, FlowDescription.class)
                        .by(call -> save(call, null)),
                Route.get(ONE, "A flow, its sources, and the files that are being converted for them.")
                        .needs(SIGNED_IN)
                        .gives(200, FlowDescription.class)
                        .by(FlowRoutes::describe),
                Route.put(ONE, "Change it. A query that does not bind is refused.")
                        .needs(UPLOADER)
                        .with(Call.VERSION)
                        .takes(FlowRequest.class)
                        .gives(200, FlowDescription.class)
                        .by(call -> save(call, unchanged(call))),
                Route.delete(ONE, "Remove it and its files. Its table stays.")
                        .needs(UPLOADER)
                        .with(Call.YES, Call.VERSION)
                        .does(call -> flows(call).remove(unchanged(call), call.flag(Call.YES))),
                Route.put(
                                SOURCE,
                                "Give a source a file, or read its file anew. A large or refused one is among the reply's arrivals.")
                        .needs(UPLOADER)
                        .with(Call.VERSION)
                        .takes(Arrival.SourceRequest.class)
                        .gives(200, FlowDescription.class)
                        .by(call -> {
                            jobs(call)
                                    .startConversion(
                                            call.path("id"),
                                            call.path("alias"),
                                            call.body(Arrival.SourceRequest.class),
                                            call.version());
                            return describe(call);
                        }),
                Route.delete(SOURCE, "Remove a source.")
                        .needs(UPLOADER)
                        .with(Call.VERSION)
                        .does(call -> flows(call).removeSource(call.path("id"), call.path("alias"), call.version())),
                Route.delete(ONE + "/arrivals/{alias}", "Stop converting a file, or dismiss one that was refused.")
                        .needs(UPLOADER)
                        .does(call -> flows(call).dismiss(call.path("id"), call.path("alias"))),
                Route.get(ONE + "/files/{file}", "The file of a source or of a past run, as it was sent.")
                        .needs(SIGNED_IN)
                        .gives(200, Route.Body.FILE)
                        .by(FlowRoutes::download),
                Route.post(
                                ONE + "/previews",
                                "Start to read the first " + PREVIEW_ROWS
                                        + " rows of its query. An editor may give another.")
                        .needs(SIGNED_IN)
                        .with(Call.WAIT)
                        .takes(FlowPreviewRequest.class)
                        .gives(202, JobState.class)
                        .by(call -> call.started(jobs(call)
                                .startPreview(
                                        call.path("id"),
                                        call.body(FlowPreviewRequest.class).sql(),
                                        PREVIEW_ROWS))),
                Route.post(
                                ONE + "/runs",
                                "Run it, as an import. New files take their sources' places only if it loads.")
                        .needs(UPLOADER)
                        .with(Call.WAIT, Call.VERSION)
                        .takes(RunRequest.class)
                        .gives(202, JobState.class)
                        .gives(200, Report.class)
                        .by(FlowRoutes::run),
                Route.get(ONE + "/runs", "Its runs, newest first.")
                        .needs(SIGNED_IN)
                        .givesPageOf(FlowDescription.PastRun.class)
                        .by(call -> {
                            Flow flow = flow(call, Level.VIEW);
                            call.service().settleHistory(call.workspace());
                            return new Page<>(
                                    FlowDescription.runsOf(flow, flows(call), call.offset(), call.limit()),
                                    flows(call).store().countRuns(flow.id()));
                        }));
    }

    static FlowJobs jobs(Call call) {
        return call.service().flowJobs(call.workspace());
    }

    private static Flows flows(Call call) {
        return jobs(call).flows();
    }

    private static Flow flow(Call call, Level needed) {
        return flows(call).get(call.path("id"), needed);
    }

    /** {@link Flows} sees to it that it stays so until the change is stored. */
    private static Flow unchanged(Call call) {
        Flow flow = flow(call, Level.EDIT);
        flow.check(call.version());
        return flow;
    }

    private static FlowDescription describe(Call call) {
        return FlowDescription.of(flow(call, Level.VIEW), flows(call));
    }

    private static FlowDescription save(Call call, @Nullable Flow before) throws IOException {
        FlowRequest request = call.body(FlowRequest.class);
        Flows flows = flows(call);
        Flow base = before == null ? Flow.blank() : before;
        Flows.Definition wanted = new Flows.Definition(
                request.name(),
                requireNonNullElse(request.folder(), ""),
                requireNonNullElse(request.sql(), base.sql()),
                request.connection() == null
                        ? null
                        : call.workspace()
                                .connections()
                                .named(request.connection())
                                .name(),
                request.options() == null ? base.options() : jobs(call).withoutLimits(request.options()));
        Flow after = flows.defined(base, wanted);
        return FlowDescription.of(
                flows.save(before, after, List.of(), call.service().newJob()), flows);
    }

    private static @Nullable Object run(Call call) {
        RunRequest request = call.body(RunRequest.class);
        Map<String, Arrival.SourceRequest> swaps = new LinkedHashMap<>();
        for (Swap swap : requireNonNullElse(request.sources(), List.<Swap>of())) {
            if (swaps.put(swap.alias(), new Arrival.SourceRequest(swap.upload(), null, swap.entry(), swap.options()))
                    != null) {
                throw new Refusal(Code.USAGE, "The source " + Words.quoted(swap.alias()) + " is given twice.");
            }
        }
        JobState job = call.started(jobs(call)
                .startRun(call.path("id"), swaps, jobs(call).withoutLimits(request.options()), call.version()));
        return call.flag(Call.WAIT) ? JobRoutes.outcome(call, job) : job;
    }

    private static @Nullable Object download(Call call) throws IOException {
        FlowSource.Original original = flows(call).original(flow(call, Level.VIEW), call.path("file"));
        InputStream bytes = flows(call).open(original);
        call.attach(original.name());
        call.http().res().setContentLengthLong(original.size());
        call.http().result(bytes);
        return null;
    }
}
