package dev.loadbay.app.http;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.RowCounts;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.access.Actor;
import dev.loadbay.workspace.service.Jobs;
import dev.loadbay.workspace.service.Observer;
import dev.loadbay.workspace.state.HistoryEntry;
import io.javalin.http.Context;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A server's metrics and its log. Neither holds a query string, a header, a body or a file's values. */
public final class Monitor implements Observer {
    private static final String USER = "loadbay.user";
    private static final String ROUTE = "loadbay.route";

    private final PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final @Nullable Consumer<String> log;
    private final Consumer<Refusal> complaints;

    /** {@code log} takes a JSON object a line. Without one, {@code complaints} hears of the server's own faults. */
    public Monitor(@Nullable Consumer<String> log, Consumer<Refusal> complaints) {
        this.log = log;
        this.complaints = complaints;
        List.of(new JvmMemoryMetrics(), new JvmThreadMetrics(), new UptimeMetrics())
                .forEach(binder -> binder.bindTo(meters));
    }

    void watch(Jobs jobs) {
        Gauge.builder("loadbay.jobs.running", jobs::countRunning).register(meters);
        Gauge.builder("loadbay.jobs.waiting", jobs::countWaiting).register(meters);
    }

    String scrape() {
        return meters.scrape();
    }

    static void noteRoute(Context http, Route route) {
        http.attribute(ROUTE, route.path);
    }

    static void noteUser(Context http, Actor actor) {
        http.attribute(USER, actor.name());
    }

    /** Requests for the web app's files count as one route. */
    void answered(Context http, Float millis) {
        String route = requireNonNullElse(http.attribute(ROUTE), "other");
        String method = route.equals("other") ? "" : http.method().name();
        Timer.builder("loadbay.requests")
                .tags("method", method, "route", route, "status", Integer.toString(http.statusCode()))
                .register(meters)
                .record(Duration.ofNanos((long) (millis * 1e6)));
        if (!route.equals("other") && !route.equals(Api.HEALTH)) {
            write(
                    "info",
                    "request",
                    Map.of(
                            "method",
                            method,
                            "route",
                            route,
                            "status",
                            http.statusCode(),
                            "ms",
                            Math.round(millis),
                            "user",
                            requireNonNullElse(http.attribute(USER), "")));
        }
    }

    @Override
    public void imported(HistoryEntry entry) {
        Report report = entry.report();
        RowCounts rows = report.rows();
        meters.timer("loadbay.imports", "status", report.status().toString())
                .record(Duration.ofMillis((long) (report.seconds() * 1000)));
        if (report.status().hasRows()) {
            Map.of(
                            "inserted",
                            rows.inserted(),
                            "updated",
                            rows.updated(),
                            "skipped",
                            rows.skipped(),
                            "rejected",
                            rows.rejected())
                    .forEach((outcome, count) ->
                            meters.counter("loadbay.rows", "outcome", outcome).increment(count.doubleValue()));
        }
        write(
                "info",
                "import",
                Map.of(
                        "id",
                        entry.id(),
                        "user",
                        entry.user(),
                        "table",
                        requireNonNullElse(report.table(), ""),
                        "status",
                        report.status(),
                        "code",
                        report.error() == null ? "" : report.error().code(),
                        "rows",
                        rows,
                        "seconds",
                        report.seconds()));
    }

    /** A refusal that is the user's to mend is theirs alone to read. */
    @Override
    public void failed(Refusal refusal) {
        if (Set.of(Code.INTERNAL, Code.IO).contains(refusal.code())) {
            meters.counter("loadbay.faults").increment();
            if (log == null) {
                complaints.accept(refusal);
            }
            write(
                    "error",
                    "fault",
                    Map.of("code", refusal.code().id(), "message", String.valueOf(refusal.getMessage())));
        }
    }

    private void write(String level, String event, Map<String, Object> facts) {
        if (log != null) {
            Map<String, Object> line = new LinkedHashMap<>();
            line.put("time", Instant.now().toString());
            line.put("level", level);
            line.put("event", event);
            line.putAll(new TreeMap<>(facts));
            log.accept(Json.write(line));
        }
    }
}
