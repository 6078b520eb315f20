package dev.loadbay.app.http;

import static dev.loadbay.app.http.Route.Need.SIGNED_IN;
import static dev.loadbay.app.http.Route.Need.UPLOADER;
import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.workspace.Fix;
import dev.loadbay.workspace.ListedReject;
import dev.loadbay.workspace.RejectSummary;
import dev.loadbay.workspace.Rejects;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.service.JobState;
import dev.loadbay.workspace.state.RejectStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An import's rejects: listing, fixing, loading and saving them. */
final class RejectRoutes {
    private static final String IMPORT = HistoryRoutes.ONE;
    private static final Route.Parameter INDEX = Route.Parameter.query(
            "index", "integer", "Only those of the file column at this place, from 0; -1 for whole rows.");

    /**
     * Exactly one of {@code value}, {@code swapDayMonth}, {@code cells}, {@code accept}, {@code discard} and {@code restore} says what changes.
     *
     * @param line only the row at this line
     * @param from only the cells that hold this value. With neither this nor a line, the column's bad cells that are not fixed
     * @param repeats only the rows that are held back because they repeat a key
     * @param value the empty string stands for NULL
     * @param cells all the values of the row at {@code line}
     * @param seen that row's cells as they were read. If a value that would change is another by now, the answer is edit_conflict
     */
    record FixRequest(
            @Nullable Long line,
            @Nullable String column,
            @Nullable String from,
            @Nullable Boolean repeats,
            @Nullable String value,
            @Nullable Boolean swapDayMonth,
            @Nullable List<@Nullable String> cells,
            @Nullable Boolean accept,
            @Nullable Boolean discard,
            @Nullable Boolean restore,
            @Nullable List<@Nullable String> seen) {}

    record RetryRequest(@Nullable Map<String, List<String>> options) {}

    private RejectRoutes() {}

    static List<Route> all() {
        return List.of(
                Route.get(IMPORT + "/rejects", "The bad cells and rows that are left, in file order.")
                        .needs(SIGNED_IN)
                        .with(INDEX)
                        .givesPageOf(ListedReject.class)
                        .by(RejectRoutes::list),
                Route.get(IMPORT + "/rejects/summary", "Their counts by column, and what bulk fixes would change.")
                        .needs(SIGNED_IN)
                        .gives(200, RejectSummary.class)
                        .by(call -> RejectSummary.of(call.workspace().rejects(), HistoryRoutes.entry(call))),
                Route.get(IMPORT + "/rejects.csv", "The rejected rows, to be corrected and imported as they are.")
                        .needs(SIGNED_IN)
                        .gives(200, Route.Body.FILE)
                        .by(call -> {
                            Report saved = rejects(call)
                                    .save(
                                            call.download("rejects", "csv", true),
                                            call.service().newJob());
                            return saved.error() == null ? null : ProblemDetails.of(saved.error(), null);
                        }),
                Route.post(
                                IMPORT + "/fixes",
                                "Start to change one value, or many: give a column and a value (empty for NULL) or swapDayMonth, or a line and its cells. Rows can also be accepted although they repeat a key, discarded and restored.")
                        .needs(UPLOADER)
                        .with(Call.WAIT)
                        .takes(FixRequest.class)
                        .gives(202, JobState.class)
                        .by(RejectRoutes::fix),
                Route.post(IMPORT + "/retry", "Import the rejected rows that are good now, as an import of its own.")
                        .needs(UPLOADER)
                        .with(Call.YES, Call.WAIT)
                        .takes(RetryRequest.class)
                        .gives(202, JobState.class)
                        .by(RejectRoutes::retry),
                Route.post(
                                IMPORT + "/retry/check",
                                "Start to count the rejected rows that are good now. The job's report says what a retry would do.")
                        .needs(UPLOADER)
                        .with(Call.WAIT)
                        .gives(202, JobState.class)
                        .by(call -> call.started(call.fileJobs().startRetryCheck(HistoryRoutes.entry(call)))));
    }

    private static Rejects rejects(Call call) {
        return new Rejects(call.workspace(), HistoryRoutes.entry(call));
    }

    private static Page<ListedReject> list(Call call) {
        String id = HistoryRoutes.entry(call).id();
        RejectStore store = call.workspace().rejects();
        Integer index = call.number(INDEX)
                .map(place -> Math.clamp(place, -1, Integer.MAX_VALUE))
                .orElse(null);
        return new Page<>(
                store.page(id, index, call.offset(), call.limit()).stream()
                        .map(ListedReject::of)
                        .toList(),
                index == null ? store.count(id) : store.count(id, index));
    }

    private static Object fix(Call call) {
        JobState job =
                call.started(call.fileJobs().startFix(HistoryRoutes.entry(call), fixOf(call.body(FixRequest.class))));
        return call.flag(Call.WAIT) && job.error() != null ? ProblemDetails.of(job.error(), null) : job;
    }

    private static Fix fixOf(FixRequest request) {
        List<Fix.Change> changes = new ArrayList<>();
        Optional.ofNullable(request.value()).map(Fix.Value::new).ifPresent(changes::add);
        Optional.ofNullable(request.cells()).map(Fix.WholeRow::new).ifPresent(changes::add);
        ifSet(request.swapDayMonth(), new Fix.SwapDayAndMonth()).ifPresent(changes::add);
        ifSet(request.accept(), new Fix.Accept()).ifPresent(changes::add);
        ifSet(request.discard(), new Fix.Discard()).ifPresent(changes::add);
        ifSet(request.restore(), new Fix.Restore()).ifPresent(changes::add);
        return Fix.ofOne(
                        request.line(),
                        request.column(),
                        request.from(),
                        Boolean.TRUE.equals(request.repeats()),
                        changes)
                .map(fix -> fix.madeFrom(request.seen()))
                .orElseThrow(
                        () -> new Refusal(
                                Code.USAGE,
                                "Give a column and one of value and swapDayMonth; or a line and cells; or accept with a line or repeats; or discard or restore."));
    }

    private static Optional<Fix.Change> ifSet(@Nullable Boolean flag, Fix.Change change) {
        return Boolean.TRUE.equals(flag) ? Optional.of(change) : Optional.empty();
    }

    private static JobState retry(Call call) {
        Options options =
                call.service().limits().under(call.body(RetryRequest.class).options());
        if (!options.only(option -> option.group() != Option.Group.LIMITS && !Rejects.RETRY_OPTIONS.contains(option))
                .values()
                .isEmpty()) {
            throw new Refusal(
                    Code.USAGE,
                    "A retry takes only these options: "
                            + Rejects.RETRY_OPTIONS.stream().map(Option::name).collect(joining(", ")) + ".");
        }
        return call.started(call.fileJobs()
                .startRetry(HistoryRoutes.entry(call), call.flag(Call.YES) ? options.with(Option.YES) : options));
    }
}
