package dev.loadbay.app.http;

import static dev.loadbay.app.http.Route.Need.NOTHING;
import static dev.loadbay.app.http.Route.Need.SIGNED_IN;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.FileKind;
import dev.loadbay.core.Refusal;
import dev.loadbay.workspace.Adapters;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one list of the API's routes. */
public final class Api {
    static final String HEALTH = "/health";

    private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";

    record Health(String status) {}

    /** {@code uploadLimit} is in bytes, and 0 for none. */
    record ServerInfo(
            String version,
            long uploadLimit,
            List<FileKind> reads,
            List<FileKind> writes,
            List<DestinationKind> destinations) {}

    /** A file or a folder has no {@code port}. */
    record DestinationKind(
            String scheme, String label, @Nullable Integer port) {}

    record TicketRequest(String path) {}

    record Ticket(String url) {}

    private Api() {}

    /** The OpenAPI document, as JSON. */
    public static String document() {
        return OpenApi.describe(routes()).toPrettyString() + "\n";
    }

    /** It is open to all, so it gives no reason. */
    private static Object health(Call call) {
        try {
            var _ = call.workspace().accounts().exist();
            return new Health("ok");
        } catch (Refusal _) {
            return ProblemDetails.of(new Refusal(Code.BUSY, "The server's state does not answer."));
        }
    }

    private static ServerInfo describeServer(Call call) {
        Adapters adapters = call.workspace().adapters();
        return new ServerInfo(
                requireNonNullElse(Api.class.getPackage().getImplementationVersion(), "dev"),
                call.service().limits().uploadSize(),
                adapters.inputs().kinds(),
                adapters.outputKinds(),
                adapters.schemes().stream()
                        .map(scheme -> new DestinationKind(scheme.name(), scheme.label(), scheme.port()))
                        .toList());
    }

    static List<Route> routes() {
        List<Route> routes = new ArrayList<>();
        routes.add(Route.get(HEALTH, "Whether the server is up, and its state answers.")
                .needs(NOTHING)
                .gives(200, Health.class)
                .by(Api::health));
        routes.add(Route.get("/metrics", "Metrics, for Prometheus.")
                .gives(200, new Route.Body(PROMETHEUS_TEXT, null, null))
                .by(call -> {
                    call.http()
                            .contentType(PROMETHEUS_TEXT)
                            .result(call.monitor().scrape());
                    return null;
                }));
        routes.add(Route.get("/api/openapi.json", "This document.")
                .needs(SIGNED_IN)
                .gives(200, Object.class)
                .by(_ -> OpenApi.describe(routes)));
        routes.add(Route.get("/api/server", "The server's version, limits, formats and destinations.")
                .needs(SIGNED_IN)
                .gives(200, ServerInfo.class)
                .by(Api::describeServer));
        routes.add(Route.post("/api/tickets", "An address at which a GET of this path needs no token, for a minute.")
                .needs(SIGNED_IN)
                .takes(TicketRequest.class)
                .gives(201, Ticket.class)
                .by(call ->
                        new Ticket(Gate.ticketFor(call.body(TicketRequest.class).path(), call.workspace()))));
        Stream.of(
                        UploadRoutes.all(),
                        JobRoutes.all(),
                        HistoryRoutes.all(),
                        RejectRoutes.all(),
                        TableRoutes.all(),
                        FlowRoutes.all(),
                        ConnectionRoutes.all(),
                        DraftRoutes.all(),
                        SignInRoutes.all(),
                        AdminRoutes.all(),
                        FolderRoutes.all(),
                        InboxRoutes.all())
                .forEach(routes::addAll);
        return routes;
    }
}
