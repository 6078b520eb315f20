package dev.loadbay.app.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Decides who gets in. The token travels in a header and never in a cookie, so no other site can ride on it. A name
 * that someone has pointed at this machine fails the Host check.
 */
final class Gate {
    static final Route.Parameter TICKET =
            Route.Parameter.query("ticket", "string", "In place of the token; see /api/tickets.");
    private static final Pattern LOOPBACK = Pattern.compile("(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");
    private static final Duration TICKET_LIFE = Duration.ofMinutes(1);

    private record Ticket(String address, Instant expires) {}

    private final byte[] token;
    private final Map<String, Ticket> tickets = new ConcurrentHashMap<>();

    Gate(String token) {
        this.token = token.getBytes(UTF_8);
    }

    static String randomWord() {
        byte[] bytes = new byte[24];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    void checkSite(Context http) {
        String host = requireNonNullElse(http.header("Host"), "");
        if (!LOOPBACK.matcher(host).matches()) {
            throw new Refusal(Code.FORBIDDEN, "This server answers only to localhost and 127.0.0.1.");
        }
        String origin = http.header("Origin");
        if (origin != null && !origin.equalsIgnoreCase("http://" + host)) {
            throw new Refusal(Code.FORBIDDEN, "Requests from other sites are refused.");
        }
    }

    void checkToken(Context http) {
        String[] given = requireNonNullElse(http.header("Authorization"), "").split(" +", 2);
        boolean holdsToken = given.length == 2
                && given[0].equalsIgnoreCase("Bearer")
                && MessageDigest.isEqual(given[1].getBytes(UTF_8), token);
        if (!holdsToken && !holdsTicket(http)) {
            throw new Refusal(
                    Code.UNAUTHORIZED,
                    "Send the token from the link that loadbay serve printed, as Authorization: Bearer TOKEN.");
        }
    }

    /** A link cannot carry a header. So a browser downloads through an address that opens this one thing for a minute. */
    String ticketFor(String address) {
        tickets.values().removeIf(ticket -> ticket.expires().isBefore(Instant.now()));
        if (!address.matches("/api/[^#\\s]*")) {
            throw new Refusal(Code.USAGE, "A ticket is for a path under /api/, with its query percent-encoded.");
        }
        String word = randomWord();
        String url = address + (address.contains("?") ? "&" : "?") + TICKET.name() + "=" + word;
        tickets.put(word, new Ticket(asBrowsersSend(url), Instant.now().plus(TICKET_LIFE)));
        return url;
    }

    private boolean holdsTicket(Context http) {
        Ticket ticket = tickets.get(requireNonNullElse(http.queryParam(TICKET.name()), ""));
        return ticket != null
                && http.method().equals(HandlerType.GET)
                && ticket.expires().isAfter(Instant.now())
                && ticket.address().equals(asBrowsersSend(http.path() + "?" + http.queryString()));
    }

    private static String asBrowsersSend(String address) {
        return address.replace("'", "%27");
    }
}
