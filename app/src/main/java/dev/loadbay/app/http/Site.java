package dev.loadbay.app.http;

import io.javalin.http.Context;
import java.net.InetAddress;
import java.net.URI;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a server listens, and how it is reached.
 *
 * @param port 0 for any free one
 * @param publicUrl the address that people type, if that is not where it listens
 * @param token lets its holder in for as long as there are no accounts
 * @param oidc null unless people sign in through an identity provider
 */
public record Site(
        InetAddress host,
        int port,
        @Nullable URI publicUrl,
        String token,
        @Nullable Oidc oidc) {
    private static final Pattern LOOPBACK = Pattern.compile("(?i)(localhost|127(\\.\\d+){3}|\\[::1])(:\\d+)?");

    public boolean isLocal() {
        return host.isLoopbackAddress() && publicUrl == null;
    }

    /** A server that listens to the network under no stated name answers to any; it always has accounts. */
    boolean answersTo(String given) {
        return LOOPBACK.matcher(given).matches()
                || (publicUrl == null ? !host.isLoopbackAddress() : given.equalsIgnoreCase(publicUrl.getAuthority()));
    }

    boolean isOwnOrigin(String origin, String givenHost) {
        return origin.equalsIgnoreCase("http://" + givenHost)
                || (publicUrl != null
                        && origin.equalsIgnoreCase(publicUrl.getScheme() + "://" + publicUrl.getAuthority()));
    }

    /** The start of the addresses that are handed out in reply to this request. */
    String baseUrl(Context http) {
        return publicUrl == null
                ? "http://" + http.header("Host")
                : publicUrl.getScheme() + "://" + publicUrl.getAuthority();
    }

    /** Behind a proxy on this machine, the address that the proxy has added. */
    String clientAddress(Context http) {
        String forwarded = http.header("X-Forwarded-For");
        return forwarded != null && publicUrl != null && host.isLoopbackAddress()
                ? forwarded.substring(forwarded.lastIndexOf(',') + 1).strip()
                : http.ip();
    }

    @Override
    public String toString() {
        return host.getHostAddress() + ":" + port;
    }
}
