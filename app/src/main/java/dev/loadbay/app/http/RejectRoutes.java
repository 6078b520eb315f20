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
     * Exactly one of {@code value}, {@code swapDayMonth} and {@code cells} says what changes.
     *
     * @param line only the row at this line
     * @param from only the cells that hold this value. With neither this nor a line, the column's bad cells that are not fixed
     * @param value the empty string stands for NULL
     * @param cells all the values of the row at {@code line}
     */
    record FixRequest(
            @Nullable Long line,
            @Nullable String column,
            @Nullable String from,
            @Nullable String value,
            @Nullable Boolean swapDayMonth,
            @Nullable List<@Nullable String> cells) {}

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
                                "Start to change one value, or many: give a column and a value (empty for NULL) or swapDayMonth, or a line and its cells.")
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
                        .by(RejectRoutes::retry));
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
        if (Boolean.TRUE.equals(request.swapDayMonth())) {
            changes.add(new Fix.SwapDayAndMonth());
        }
        Fix fix = changes.size() == 1
                ? new Fix(request.line(), request.column(), request.from(), changes.getFirst())
                : null;
        if (fix == null || !fix.isComplete()) {
            throw new Refusal(Code.USAGE, "Give a column and one of value and swapDayMonth, or a line and cells.");
        }
        return fix;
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
