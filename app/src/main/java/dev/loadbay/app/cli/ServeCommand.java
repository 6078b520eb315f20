package dev.loadbay.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.app.Catalog;
import dev.loadbay.app.http.HttpServer;
import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.option.Parsers;
import dev.loadbay.workspace.service.ServerLimits;
import dev.loadbay.workspace.service.Service;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Runs the web app and the API until the process is told to stop. */
final class ServeCommand {
    private static final int USUAL_PORT = 5623;

    static final Command.Switch PORT =
            new Command.Switch("port", null, "N", "The port; 0 for any free one. Default: " + USUAL_PORT + ".");
    static final Command.Switch MAX_UPLOAD_SIZE =
            new Command.Switch("max-upload-size", null, "SIZE", "The largest upload; 0 for no limit. Default: 10GiB.");
    static final Command.Switch KEEP_UPLOADS = new Command.Switch(
            "keep-uploads",
            null,
            "TIME",
            "How long an upload that no tab holds is kept after its last use. Default: 24h.");

    record Serving(String url, String link) {}

    private ServeCommand() {}

    static int serve(Invocation invocation) throws IOException {
        Terminal terminal = invocation.terminal;
        ServerLimits limits = new ServerLimits(
                invocation.options,
                invocation.parsed(MAX_UPLOAD_SIZE, "10GiB", size -> size.equals("0") ? 0 : Parsers.size(size)),
                invocation.parsed(KEEP_UPLOADS, "24h", Parsers::duration));
        long port = invocation.number(PORT).orElse((long) USUAL_PORT);
        if (port > 0xFFFF) {
            throw new Refusal(Code.USAGE, "--port cannot be above 65535.");
        }
        Consumer<Refusal> complaints = refusal -> {
            new Progress(terminal, "").failed(refusal);
            terminal.tell("Error: " + refusal.getMessage());
        };
        try (Service service = new Service(() -> Cli.workspace(terminal), Catalog.inputs(), limits, complaints)) {
            String chosen =
                    terminal.environment().getOrDefault("LOADBAY_TOKEN", "").strip();
            String token = chosen.isEmpty() ? HttpServer.savedToken(invocation.workspace.home()) : chosen;
            try (HttpServer server = new HttpServer(service, token, (int) port, complaints)) {
                announce(
                        invocation,
                        new Serving(server.address(), server.address() + "/#token=" + URLEncoder.encode(token, UTF_8)));
                while (!terminal.cancelled().getAsBoolean()) {
                    LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
                }
                service.jobs().close();
            }
        }
        return Cli.DONE;
    }

    private static void announce(Invocation invocation, Serving serving) {
        if (invocation.json()) {
            invocation.printJson(serving);
        } else {
            invocation.print("Loadbay is ready: " + serving.link());
            invocation.print("Whoever has this link can use it, so keep it to yourself. Ctrl-C stops the server.");
        }
        invocation.terminal.out().flush();
        if (!HttpServer.hasWebApp()) {
            invocation.terminal.tell("The web app is not built, so only the API is served.");
        }
    }
}
