package dev.loadbay.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.app.http.HttpServer;
import dev.loadbay.app.http.Monitor;
import dev.loadbay.app.http.Oidc;
import dev.loadbay.app.http.Site;
import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Parsers;
import dev.loadbay.workspace.service.Service;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** Runs the web app and the API until the process is told to stop. */
final class ServeCommand {
    private static final int USUAL_PORT = 5623;

    private static final Command.Switch PORT =
            new Command.Switch("port", null, "N", "The port; 0 for any free one. Default: " + USUAL_PORT + ".");
    private static final Command.Switch HOST = new Command.Switch(
            "host", null, "ADDRESS", "Where to listen. Beyond loopback it needs accounts. Default: 127.0.0.1.");
    private static final Command.Switch PUBLIC_URL = new Command.Switch(
            "public-url", null, "URL", "The address that people type, such as a proxy's. It needs accounts.");
    private static final Command.Switch MAX_UPLOAD_SIZE =
            new Command.Switch("max-upload-size", null, "SIZE", "The largest upload; 0 for no limit. Default: 10GiB.");
    private static final Command.Switch KEEP_UPLOADS = new Command.Switch(
            "keep-uploads",
            null,
            "TIME",
            "How long an upload that no tab holds is kept after its last use. Default: 24h.");

    private static final Command.Switch KEEP_ORIGINALS = new Command.Switch(
            "keep-originals", null, "TIME", "How long an import's original is kept, such as 90d. Default: forever.");
    private static final Command.Switch MAX_QUEUED_JOBS =
            new Command.Switch("max-queued-jobs", null, "N", "The most imports that may wait. Default: 1000.");
    private static final Command.Switch LOG = new Command.Switch(
            "log", null, null, "Write each request, import and fault to standard error, as a JSON object a line.");

    record Serving(String url, String link) {}

    private ServeCommand() {}

    static Command command() {
        return new Command(
                "serve",
                "",
                "Run the web app and the HTTP API, and print their link.",
                List.of(PORT, HOST, PUBLIC_URL, LOG, MAX_UPLOAD_SIZE, KEEP_UPLOADS, KEEP_ORIGINALS, MAX_QUEUED_JOBS),
                option -> option.group() == Option.Group.LIMITS,
                List.of("", "--port 8080 --max-upload-size 2GiB", "--public-url https://loadbay.example.com"),
                ServeCommand::serve);
    }

    private static int serve(Invocation invocation) throws IOException {
        Terminal terminal = invocation.terminal;
        Monitor monitor = new Monitor(invocation.has(LOG) ? terminal.err()::println : null, refusal -> {
            new Progress(terminal, "").failed(refusal);
            terminal.tell("Error: " + refusal.getMessage());
        });
        invocation.workspace.startWriting();
        Site site = site(invocation);
        boolean isTeam = invocation.workspace.accounts().exist();
        if (!site.isLocal() && !isTeam) {
            throw new Refusal(
                    Code.USAGE,
                    "A server that others can reach needs accounts. Add the first admin with: loadbay user add NAME");
        }
        try (Service service = new Service(invocation.workspaces::open, limits(invocation), monitor);
                HttpServer server = new HttpServer(service, site, monitor)) {
            String link = isTeam
                    ? requireNonNullElse(site.publicUrl(), server.address()).toString()
                    : server.address() + "/#token=" + URLEncoder.encode(site.token(), UTF_8);
            invocation.done(new Serving(server.address(), link), "Loadbay is ready: " + link);
            terminal.out().flush();
            if (!invocation.has(LOG)) {
                advise(terminal, site, isTeam);
            }
            while (!terminal.cancelled().getAsBoolean()) {
                LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
            }
            service.drain();
        }
        return Cli.DONE;
    }

    private static Map<String, String> limits(Invocation invocation) {
        Map<String, String> limits = new HashMap<>();
        invocation.options.values().forEach((name, texts) -> limits.put(name, texts.getLast()));
        List.of(MAX_UPLOAD_SIZE, KEEP_UPLOADS, KEEP_ORIGINALS, MAX_QUEUED_JOBS)
                .forEach(limit -> invocation.value(limit).ifPresent(text -> limits.put(limit.name(), text)));
        return limits;
    }

    private static Site site(Invocation invocation) throws IOException {
        long port = invocation.number(PORT).orElse((long) USUAL_PORT);
        if (port > 0xFFFF) {
            throw new Refusal(Code.USAGE, "--port cannot be above 65535.");
        }
        Map<String, String> environment = invocation.terminal.environment();
        String token = environment.getOrDefault("LOADBAY_TOKEN", "").strip();
        return new Site(
                InetAddress.getAllByName(invocation.value(HOST).orElse("127.0.0.1"))[0],
                (int) port,
                invocation
                        .value(PUBLIC_URL)
                        .map(url -> Parsers.parse(PUBLIC_URL.name(), url, ServeCommand::origin))
                        .orElse(null),
                token.isEmpty() ? HttpServer.savedToken(invocation.workspace.home()) : token,
                Oidc.of(environment));
    }

    private static URI origin(String url) {
        if (!url.matches("https?://[^/@?#]+/?")) {
            throw new IllegalArgumentException("use an address with no path, such as https://loadbay.example.com");
        }
        return URI.create(url);
    }

    private static void advise(Terminal terminal, Site site, boolean isTeam) {
        terminal.tell((isTeam
                        ? "People sign in with their accounts."
                        : "Whoever has this link can use it, so keep it to yourself.")
                + " Ctrl-C stops the server.");
        URI reached = site.publicUrl();
        if (!site.isLocal() && (reached == null || !reached.getScheme().equals("https"))) {
            terminal.tell(
                    "Passwords and files cross the network unencrypted. Put a proxy with TLS in front, and give its address as --public-url.");
        }
        if (!HttpServer.hasWebApp()) {
            terminal.tell("The web app is not built, so only the API is served.");
        }
    }
}
