package dev.loadbay.app.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.workspace.access.Tokens;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;

/** Serves the web app's files from the class path, under a policy that lets a page load and reach nothing else. */
final class WebApp {
    private static final String FOLDER = "/web";
    private static final String NONCE = "__NONCE__";

    private WebApp() {}

    static boolean isBuilt() {
        return WebApp.class.getResource(FOLDER + "/index.html") != null;
    }

    /** {@code bucketOrigin} is the one other place that the page may send to, or empty. */
    static void addTo(JavalinConfig config, String bucketOrigin) {
        Handler page = http -> sendPage(http, bucketOrigin);
        config.routes.get("/", page);
        config.routes.get("/index.html", page);
        if (isBuilt()) {
            config.staticFiles.add(files -> {
                files.directory = FOLDER;
                files.headers = Map.of("Cache-Control", "no-cache");
            });
            config.spaRoot.addHandler("/", page);
        }
    }

    /** For every reply. Nothing but the app's own page may run or load anything. */
    static void protect(Context http) {
        http.header(
                        "Content-Security-Policy",
                        "default-src 'none'; frame-ancestors " + (isDownload(http) ? "'self'" : "'none'"))
                .header("X-Content-Type-Options", "nosniff")
                .header("Referrer-Policy", "no-referrer")
                .header("Cross-Origin-Resource-Policy", "same-origin")
                .header("Cross-Origin-Opener-Policy", "same-origin")
                .header("Cache-Control", "no-store");
    }

    /** The app downloads in a hidden frame, where it can read a refusal. */
    static boolean isDownload(Context http) {
        return http.path().startsWith("/api/")
                && http.queryParam(Gate.TICKET.name()) != null
                && String.valueOf(http.header("Accept")).contains("text/html");
    }

    private static void sendPage(Context http, String bucketOrigin) throws IOException {
        try (InputStream page = WebApp.class.getResourceAsStream(FOLDER + "/index.html")) {
            if (page == null || http.path().startsWith("/api/")) {
                throw new Refusal(
                        Code.NOT_FOUND,
                        page == null
                                ? "The web app is not built, so only the API is served."
                                : "There is no such path. See /api/openapi.json.");
            }
            // The editor and the menus add style elements of their own.
            String nonce = Tokens.randomWord();
            http.header(
                            "Content-Security-Policy",
                            "default-src 'self'; script-src 'self'; style-src 'self' 'nonce-" + nonce
                                    + "'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
                                    + (bucketOrigin.isEmpty() ? "" : "; connect-src 'self' " + bucketOrigin))
                    .contentType("text/html; charset=utf-8")
                    .result(new String(page.readAllBytes(), UTF_8)
                            .replace(NONCE, nonce)
                            .getBytes(UTF_8));
        }
    }
}
