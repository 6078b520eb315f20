package dev.loadbay.destinations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.SqlFailures;
import dev.loadbay.core.Words;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * A database server as a URL names it: {@code SCHEME://USER:PASSWORD@HOST:PORT/DATABASE?OPTION=VALUE}. Drivers are given
 * its parts and never its text, so a URL cannot set a driver's other properties.
 *
 * @param options by name: sslmode, sslrootcert, schema and, for PostgreSQL, channel_binding
 */
public record ServerUrl(
        String scheme,
        String user,
        @Nullable String password,
        String host,
        int port,
        String database,
        Map<String, String> options) {
    private static final Pattern SPELLING = Pattern.compile(
            "(?s)\\w+://(?:(?<user>[^:/]*?)(?::(?<password>.*))?@)?(?<host>[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(?<port>\\d{1,5}))?/(?<database>[^/?@]+)(?:\\?(?<options>[^@]*))?");
    private static final List<String> OPTIONS = List.of("sslmode", "sslrootcert", "schema");
    private static final List<String> POSTGRESQL_OPTIONS =
            List.of("sslmode", "sslrootcert", "channel_binding", "schema");
    /** As a certificate, this stands for those that Java trusts. */
    private static final String SYSTEM = "system";

    public enum Tls {
        DISABLE,
        PREFER,
        REQUIRE,
        VERIFY_CA,
        VERIFY_FULL
    }

    /** A refusal repeats none of the text, which may hold a password. */
    public static ServerUrl parse(String text, String scheme, int defaultPort, @Nullable String otherPassword) {
        Matcher url = SPELLING.matcher(text);
        if (!url.matches() || (url.group("port") != null && Integer.parseInt(url.group("port")) > 65_535)) {
            throw misuse("Write it as " + scheme + "://USER@HOST:PORT/DATABASE");
        }
        Map<String, String> options =
                options(url.group("options"), scheme.equals("postgresql") ? POSTGRESQL_OPTIONS : OPTIONS);
        options.computeIfPresent(
                "sslrootcert",
                (_, file) -> file.equals(SYSTEM)
                        ? file
                        : Path.of(file).toAbsolutePath().normalize().toString());
        ServerUrl parsed = new ServerUrl(
                scheme,
                url.group("user") == null ? System.getProperty("user.name") : decoded(url.group("user")),
                url.group("password") == null ? otherPassword : decoded(url.group("password")),
                url.group("host").toLowerCase(Locale.ROOT),
                url.group("port") == null ? defaultPort : Integer.parseInt(url.group("port")),
                decoded(url.group("database")),
                options);
        parsed.tls();
        parsed.channelBinding();
        return parsed;
    }

    /** Reads what follows a URL's question mark, and refuses an option that is not {@code known}. */
    public static Map<String, String> options(@Nullable String query, List<String> known) {
        Map<String, String> options = new TreeMap<>();
        for (String option : requireNonNullElse(query, "").split("&", -1)) {
            String[] parts = option.split("=", 2);
            if (parts.length == 2 && known.contains(parts[0])) {
                options.put(parts[0], decoded(parts[1]));
            } else if (!option.isEmpty()) {
                throw misuse("Its options can be " + String.join(", ", known));
            }
        }
        return options;
    }

    /** The options after their question mark, or nothing if there are none. */
    public static String query(Map<String, String> options) {
        return options.entrySet().stream()
                .map(option ->
                        option.getKey() + "=" + encoded(option.getValue()).replace("%2F", "/"))
                .collect(joining("&", options.isEmpty() ? "" : "?", ""));
    }

    /** A percent sign that starts no escape is itself, as it often is in a pasted password. */
    public static String decoded(String text) {
        return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }

    public static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    public static Refusal misuse(String remedy) {
        return new Refusal(Code.USAGE, "The connection's URL cannot be read. " + remedy + ".");
    }

    /** Naming a certificate asks for it to be checked. */
    public Tls tls() {
        String mode = options.getOrDefault("sslmode", options.containsKey("sslrootcert") ? "verify-full" : "prefer");
        Tls named = Arrays.stream(Tls.values())
                .filter(known -> Words.of(known).equals(mode))
                .findFirst()
                .orElseThrow(() -> misuse("sslmode can be disable, prefer, require, verify-ca or verify-full"));
        return options.containsKey("sslrootcert") && (named == Tls.PREFER || named == Tls.REQUIRE)
                ? certificate().isPresent() ? Tls.VERIFY_CA : Tls.VERIFY_FULL
                : named;
    }

    /** The file that the server's certificate is checked against. */
    public Optional<String> certificate() {
        return Optional.ofNullable(options.get("sslrootcert")).filter(file -> !file.equals(SYSTEM));
    }

    public String channelBinding() {
        String mode = options.getOrDefault("channel_binding", "prefer");
        if (!List.of("disable", "prefer", "require").contains(mode)) {
            throw misuse("channel_binding can be disable, prefer or require");
        }
        return mode;
    }

    /** Says in plain words why no connection was made. */
    public Refusal unreachable(SQLException failure) {
        String server = host + ":" + port;
        String said = SqlFailures.message(failure);
        List<Throwable> causes = Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .toList();
        Predicate<Class<?>> hasCause = kind -> causes.stream().anyMatch(kind::isInstance);
        String state = requireNonNullElse(failure.getSQLState(), "");
        String sentence;
        if (hasCause.test(UnknownHostException.class)) {
            sentence = "There is no host named " + host + ". Check its spelling, and your network.";
        } else if (hasCause.test(ConnectException.class)
                || hasCause.test(SocketTimeoutException.class)
                || hasCause.test(NoRouteToHostException.class)) {
            sentence =
                    "Nothing answers at " + server + ". Check the host and the port, and that the server is running.";
        } else if (certificate().isPresent() && said.matches("(?s).*(SSLSocketFactory|keyStore).*")) {
            sentence = "No certificate can be read from " + certificate().orElseThrow()
                    + ". Check sslrootcert in the URL, which names a PEM file.";
        } else if (hasCause.test(SSLException.class) || said.matches("(?is).*\\b(SSL|TLS|certificate|hostname)\\b.*")) {
            sentence = "No trusted, encrypted connection to " + server + " could be made (" + said
                    + "). Check sslmode and sslrootcert in the URL.";
        } else if (password == null && (state.startsWith("28") || said.contains("password"))) {
            sentence = "The server at " + server + " does not let " + user
                    + " in without a password. Set LOADBAY_PASSWORD, or save one with loadbay connection add.";
        } else if (state.startsWith("28")) {
            sentence = "The server at " + server + " refused the user " + user + " with this password (" + said + ").";
        } else {
            sentence = "The server at " + server + " refused the connection: " + said + ".";
        }
        return new Refusal(Code.CONNECTION, sentence, failure);
    }

    /** The URL without its password. */
    @Override
    public String toString() {
        return scheme + "://" + encoded(user) + "@" + host + ":" + port + "/" + encoded(database) + query(options);
    }
}
