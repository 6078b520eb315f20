package dev.loadbay.app.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.Code;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.workspace.Home;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.access.Actor;
import dev.loadbay.workspace.access.Tokens;
import dev.loadbay.workspace.service.Service;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.util.JavalinBindException;
import io.javalin.util.JavalinException;
import java.io.IOException;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** The HTTP API and the web app. */
public final class HttpServer implements AutoCloseable {

    private static final long LARGEST_JSON = 8 << 20;

    private final Service service;
    private final Site site;
    private final Gate gate;
    private final Monitor monitor;
    private final RequestLimit requestLimit = new RequestLimit();
    private final Javalin javalin;

    /** Starts to listen.  */
    public HttpServer(Service service, Site site, Monitor monitor) {
        this.service = service;
        this.site = site;
        this.monitor = monitor;
        monitor.watch(service.jobs());
        gate = new Gate(site);
        javalin = Javalin.create(this::configure);
        try {
            javalin.start(site.host().getHostAddress(), site.port());
        } catch (JavalinBindException taken) {
            throw new Refusal(
                    Code.BUSY, site + " is in use, or not open to this user. Choose another with --port.", taken);
        }
    }

    /** The home's token, which is made at the first start so that a link keeps working. */
    public static String savedToken(Home home) throws IOException {
        return new String(home.secret("token", () -> Tokens.randomWord().getBytes(UTF_8)), UTF_8).strip();
    }

    public static boolean hasWebApp() {
        return WebApp.isBuilt();
    }

    public String address() {
        String host =
                site.host().isAnyLocalAddress() ? "127.0.0.1" : site.host().getHostAddress();
        return "http://" + (host.contains(":") ? "[" + host.replace("0:0:0:0:0:0:0:1", "::1") + "]" : host) + ":"
                + javalin.port();
    }

    private void configure(JavalinConfig config) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.http.compressionStrategy = CompressionStrategy.NONE;
        config.http.prefer405over404 = true;
        config.http.maxRequestSize = LARGEST_JSON;
        config.jetty.threadPool = RequestLimit.threads();
        // Uploads arrive in fewer and larger pieces.
        config.jetty.modifyHttpConfiguration(http -> http.setInputBufferSize(1 << 16));
        config.jetty.modifyServer(server -> {
            server.setErrorHandler(HttpServer::sendJettysError);
            // Replies that are on their way out get a moment.
            server.setStopTimeout(1000);
        });
        config.requestLogger.http(monitor::answered);
        config.routes.before(http -> {
            WebApp.protect(http);
            if (!http.path().equals(Api.HEALTH)) {
                gate.checkSite(http);
            }
        });
        Api.routes()
                .forEach(route -> config.routes.addHttpHandler(route.method, route.path, http -> answer(route, http)));
        WebApp.addTo(config, service.bucketOrigin());
        config.routes.exception(
                HttpResponseException.class,
                (failure, http) -> ProblemDetails.of(
                                failure.getStatus(), failure.getMessage() + ". See /api/openapi.json.")
                        .sendTo(http));
        config.routes.exception(Exception.class, this::refuse);
    }

    private void answer(Route route, Context http) throws IOException {
        Monitor.noteRoute(http, route);
        try (RequestLimit.Permit _ = requestLimit.admit(route, http);
                Workspace workspace = service.open(Actor.STRANGER)) {
            gate.admit(route.need, http, workspace);
            Monitor.noteUser(http, workspace.actor());
            checkParameters(route, http);
            http.status(route.replies.keySet().iterator().next());
            Object reply = route.action().run(new Call(http, site, monitor, service, workspace));
            if (reply instanceof ProblemDetails problem) {
                problem.sendTo(http);
            } else if (reply != null) {
                http.contentType(Route.Body.JSON).result(Json.write(reply).getBytes(UTF_8));
            }
        }
    }

    private static void checkParameters(Route route, Context http) {
        for (String name : http.queryParamMap().keySet()) {
            if (!name.equals(Gate.TICKET.name())
                    && route.parameters.stream().noneMatch(known -> known.name().equals(name))) {
                throw new Refusal(
                        Code.USAGE,
                        "This request takes no parameter " + Words.quoted(name) + ". See /api/openapi.json.");
            }
        }
    }

    private void refuse(Exception failure, Context http) {
        Refusal refusal = Refusal.of(failure);
        if (refusal.code() == Code.INTERNAL) {
            monitor.failed(refusal);
        }
        ProblemDetails.of(refusal).sendTo(http);
    }

    /** For requests that are too malformed to reach a route. */
    private static boolean sendJettysError(Request request, Response response, Callback done) {
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, ProblemDetails.MEDIA_TYPE);
        Content.Sink.write(
                response, true, Json.write(ProblemDetails.of(response.getStatus(), "The request is malformed.")), done);
        return true;
    }

    @Override
    public void close() {
        try {
            javalin.stop();
        } catch (JavalinException failure) {
            // The server has stopped all the same, and cut the replies that were too slow.
            if (!(failure.getCause() instanceof TimeoutException)) {
                throw failure;
            }
        }
    }
}
