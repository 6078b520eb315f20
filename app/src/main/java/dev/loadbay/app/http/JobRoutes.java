package dev.loadbay.app.http;

import static dev.loadbay.app.http.Route.Need.SIGNED_IN;
import static dev.loadbay.app.http.Route.Need.UPLOADER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Json;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Review;
import dev.loadbay.workspace.service.FileRequest;
import dev.loadbay.workspace.service.JobState;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Previews, and the work that runs as a job: checks, imports and queries. */
final class JobRoutes {
    private static final String ONE = "/api/jobs/{id}";
    private static final long LONGEST_WAIT = 60_000;
    private static final Route.Parameter PATIENCE = Route.Parameter.query(
            "wait", "integer", "The milliseconds to wait for its end, up to " + LONGEST_WAIT + ".");

    /** {@code connection} is the built-in warehouse by default. */
    record QueryRequest(@Nullable String connection, String sql) {}

    private JobRoutes() {}

    static List<Route> all() {
        return List.of(
                Route.post(
                                "/api/previews",
                                "How an upload's start reads and maps. Its counts and faults are not the whole file's.")
                        .needs(UPLOADER)
                        .takes(FileRequest.class)
                        .gives(200, Review.class)
                        .by(call -> call.fileJobs().preview(call.body(FileRequest.class))),
                Route.post("/api/checks", "Start to check every row of an upload. Nothing is written.")
                        .needs(UPLOADER)
                        .with(Call.WAIT)
                        .takes(FileRequest.class)
                        .gives(202, JobState.class)
                        .by(call -> call.started(call.fileJobs().startCheck(call.body(FileRequest.class)))),
                Route.post(
                                "/api/imports",
                                "Import an upload, or the file in a form. With wait=true the reply is the report, or one a line for several tables.")
                        .needs(UPLOADER)
                        .with(Call.WAIT)
                        .takes(FileRequest.class)
                        .takes(Route.Body.FORM)
                        .gives(202, JobState.class)
                        .gives(200, Report.class)
                        .by(JobRoutes::startImport),
                Route.post(
                                "/api/queries",
                                "Start one SELECT, which can neither write nor reach files. It gives up to " + Page.MOST
                                        + " rows.")
                        .needs(SIGNED_IN)
                        .with(Call.WAIT)
                        .takes(QueryRequest.class)
                        .gives(202, JobState.class)
                        .by(call -> {
                            QueryRequest query = call.body(QueryRequest.class);
                            return call.started(
                                    call.workspace().actor().admin()
                                            ? call.fileJobs().startQuery(query.connection(), query.sql(), Page.MOST)
                                            : FlowRoutes.jobs(call)
                                                    .startViewerQuery(query.connection(), query.sql(), Page.MOST));
                        }),
                Route.get(ONE, "A job's progress, and its result once it has ended.")
                        .needs(SIGNED_IN)
                        .with(PATIENCE)
                        .gives(200, JobState.class)
                        .by(call -> state(call, Math.clamp(call.number(PATIENCE).orElse(0L), 0, LONGEST_WAIT))),
                Route.delete(ONE, "Cancel a job. An import that has not committed changes nothing.")
                        .needs(SIGNED_IN)
                        .gives(202, JobState.class)
                        .by(call -> {
                            call.service().jobs().cancel(call.workspace(), call.path("id"));
                            return state(call, 0);
                        }));
    }

    private static JobState state(Call call, long patience) {
        return call.service().jobState(call.workspace(), call.path("id"), Duration.ofMillis(patience));
    }

    private static @Nullable Object startImport(Call call) throws IOException {
        boolean waits = call.flag(Call.WAIT);
        JobState job = call.started(
                call.http().isMultipartFormData()
                        ? ImportForm.start(call)
                        : call.fileJobs().startImport(List.of(call.body(FileRequest.class)), false));
        return waits ? outcome(call, job) : job;
    }

    /** The report on an import that has ended, or its refusal as a problem. Several tables take the status of the first that was refused. */
    static @Nullable Object outcome(Call call, JobState job) {
        if (job.error() != null) {
            return ProblemDetails.of(job.error(), null);
        }
        ProblemDetails problem = job.reports().stream()
                .filter(report -> report.error() != null)
                .findFirst()
                .map(report -> ProblemDetails.of(requireNonNull(report.error()), report))
                .orElse(null);
        call.http().status(problem == null ? 200 : problem.status());
        if (job.reports().size() == 1) {
            return requireNonNullElse(problem, job.reports().getFirst());
        }
        call.http()
                .contentType("application/x-ndjson")
                .result(job.reports().stream()
                        .map(report -> Json.write(report) + "\n")
                        .collect(joining())
                        .getBytes(UTF_8));
        return null;
    }
}
