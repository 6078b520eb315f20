package dev.loadbay.app.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.access.Actor;
import dev.loadbay.workspace.access.Tokens;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.security.MessageDigest;

/**
 * Finds out who is asking. A token travels in a header and never in a cookie, so no other site can ride on it. A name
 * that someone has pointed at this machine fails the Host check.
 */
record Gate(Site site) {
    static final Route.Parameter TICKET =
            Route.Parameter.query("ticket", "string", "In place of the token; see /api/tickets.");

    void checkSite(Context http) {
        String host = requireNonNullElse(http.header("Host"), "");
        if (!site.answersTo(host)) {
            throw new Refusal(
                    Code.FORBIDDEN,
                    "This server does not answer to that name. If it should, start it with --public-url.");
        }
        String origin = http.header("Origin");
        if (origin != null && !site.isOwnOrigin(origin, host)) {
            throw new Refusal(Code.FORBIDDEN, "Requests from other sites are refused.");
        }
    }

    /** Makes the workspace the caller's, or refuses a caller who lacks what the route needs. */
    void admit(Route.Need need, Context http, Workspace workspace) {
        if (need == Route.Need.NOTHING
                || (need == Route.Need.WAY_IN && workspace.accounts().exist())) {
            return;
        }
        workspace.actAs(identify(http, workspace));
        if (need == Route.Need.ADMIN) {
            workspace.permissions().requireAdmin();
        } else if (need == Route.Need.UPLOADER) {
            workspace.permissions().requireUploader();
        }
    }

    static String bearer(Context http) {
        String[] given = requireNonNullElse(http.header("Authorization"), "").split(" +", 2);
        return given.length == 2 && given[0].equalsIgnoreCase("Bearer") ? given[1] : "";
    }

    private Actor identify(Context http, Workspace workspace) {
        boolean isTeam = workspace.accounts().exist();
        String ticket = http.queryParam(TICKET.name());
        if (!isTeam
                && MessageDigest.isEqual(
                        bearer(http).getBytes(UTF_8), site.token().getBytes(UTF_8))) {
            return Actor.owner();
        }
        return workspace
                .tokens()
                .holderOf(requireNonNullElse(ticket, bearer(http)))
                .filter(holder -> holder.kind() == Tokens.Kind.TICKET ? isFor(holder.label(), http) : ticket == null)
                .filter(holder -> holder.account().isEmpty() != isTeam)
                .flatMap(holder -> workspace.accounts().actor(holder.account()))
                .orElseThrow(
                        () -> new Refusal(
                                Code.UNAUTHORIZED,
                                isTeam
                                        ? "Sign in, or send an API token as Authorization: Bearer TOKEN."
                                        : "Send the token from the link that loadbay serve printed, as Authorization: Bearer TOKEN."));
    }

    /** A link cannot carry a header. So a browser downloads through an address that opens this one thing for a minute. */
    static String ticketFor(String address, Workspace workspace) {
        if (!address.matches("/api/[!-\"$-~]{1,4000}")) {
            throw new Refusal(Code.USAGE, "A ticket is for a path under /api/, with its query percent-encoded.");
        }
        String start = address.replace("'", "%27") + (address.contains("?") ? "&" : "?") + TICKET.name() + "=";
        return start
                + workspace
                        .tokens()
                        .issue(Tokens.Kind.TICKET, workspace.actor().account(), start)
                        .token();
    }

    private static boolean isFor(String start, Context http) {
        return http.method().equals(HandlerType.GET)
                && (http.path() + "?" + http.queryString()).equals(start + http.queryParam(TICKET.name()));
    }
}
