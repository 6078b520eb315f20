package dev.loadbay.workspace.state;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells from the addresses that connectors give whether they lead to one database. It opens nothing. */
public final class Addresses {
    private static final Pattern SERVER = Pattern.compile(
            "(?s)(?<scheme>[\\w+]+)://(?:(?<user>[^@/]*)@)?(?<host>\\[[^]]*]|[^:/?]*)(?<rest>[^?]*)(?:\\?(?<options>.*))?");
    private static final String LOOPBACK = "127\\.0\\.0\\.1|\\[::1]";

    /** These hosts serve many customers' databases under one name, and tell them apart by the user. */
    private static final String ROUTING_BY_USER = ".*\\.(pooler\\.supabase\\.com|psdb\\.cloud|tidbcloud\\.com)";

    private Addresses() {}

    /**
     * The same text for every address of a database, whatever its user, default schema and encryption. It is stored, so
     * a change to it needs a migration.
     */
    public static String databaseId(String address) {
        Matcher url = SERVER.matcher(address);
        if (!url.matches()) {
            return address;
        }
        String host = url.group("host");
        return url.group("scheme").replace("mariadb", "mysql") + "://"
                + (host.matches(ROUTING_BY_USER) ? user(address) + "@" : "")
                + (host.matches(LOOPBACK) ? "localhost" : host)
                + url.group("rest")
                + query(options(address).filter(option -> option.matches("(warehouse|prefix)=.*")));
    }

    public static boolean haveSameDatabase(String one, String other) {
        return databaseId(one).equals(databaseId(other));
    }

    public static boolean haveSameUser(String one, String other) {
        return user(one).equals(user(other));
    }

    /** The address, with the default schema of {@code other}. */
    public static String withSchemaOf(String address, String other) {
        Predicate<String> isSchema = option -> option.startsWith("schema=");
        return SERVER.matcher(address).matches()
                ? address.replaceFirst("\\?.*", "")
                        + query(Stream.concat(
                                options(address).filter(isSchema.negate()),
                                options(other).filter(isSchema)))
                : address;
    }

    private static String part(String address, String name) {
        Matcher url = SERVER.matcher(address);
        return url.matches() ? requireNonNullElse(url.group(name), "") : "";
    }

    private static String user(String address) {
        return part(address, "user");
    }

    private static Stream<String> options(String address) {
        return Stream.of(part(address, "options").split("&", -1)).filter(option -> !option.isEmpty());
    }

    private static String query(Stream<String> options) {
        String joined = options.sorted().collect(joining("&"));
        return joined.isEmpty() ? "" : "?" + joined;
    }
}
