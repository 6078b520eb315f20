package dev.loadbay.iceberg;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.table.Storage;
import dev.loadbay.destinations.ServerUrl;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.SessionCatalog;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTSessionCatalog;
import org.apache.iceberg.rest.RESTUtil;
import org.jspecify.annotations.Nullable;

/**
 * A REST catalog whose tables are in S3: {@code iceberg+https://USER:PASSWORD@HOST:PORT/PATH?OPTION=VALUE}. The libraries
 * are given its parts and never its text, so a URL cannot set their other properties.
 *
 * @param user an access key or, with {@code auth=oauth2}, a client's id; empty for none
 * @param catalog the catalog's own URL
 */
public record RestConnector(
        String user, @Nullable String password, String catalog, Map<String, String> options, Path lockFolder)
        implements Destination.Connector {
    private static final Pattern SPELLING = Pattern.compile(
            "(?is)iceberg\\+(?<scheme>https?)://(?:(?<user>[^:/]*?)(?::(?<password>.*))?@)?(?<server>(?:[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::\\d{1,5})?)(?<path>(?:/[\\w.~%-]*)*+)(?:\\?(?<options>[^@]*))?");
    private static final List<String> OPTIONS =
            List.of("warehouse", "prefix", "endpoint", "region", "schema", "auth", "scope", "oauth2-server");
    /** The options that are the catalog's properties, by those. */
    private static final Map<String, String> PROPERTIES = Map.of(
            "warehouse", "warehouse",
            "prefix", "prefix",
            "endpoint", S3Files.ENDPOINT,
            "region", S3Files.REGION,
            "scope", "scope",
            "oauth2-server", "oauth2-server-uri");

    /** A refusal repeats none of the text, which may hold a password. */
    public static RestConnector of(String text, @Nullable String otherPassword, Path lockFolder) {
        Matcher url = SPELLING.matcher(text);
        if (!url.matches()) {
            throw ServerUrl.misuse("Write it as iceberg+https://ACCESS_KEY@HOST:PORT/PATH?warehouse=NAME");
        }
        Map<String, String> options = ServerUrl.options(url.group("options"), OPTIONS);
        if (!options.getOrDefault("auth", "token").matches("token|oauth2")) {
            throw ServerUrl.misuse("auth can be token or oauth2");
        }
        if (Stream.of("endpoint", "oauth2-server")
                .map(options::get)
                .anyMatch(address -> address != null && !address.matches("https?://[\\w.:/\\[\\]~-]+"))) {
            throw ServerUrl.misuse("Write endpoint and oauth2-server as https://HOST:PORT");
        }
        return new RestConnector(
                ServerUrl.decoded(requireNonNullElse(url.group("user"), "")),
                url.group("password") == null ? otherPassword : ServerUrl.decoded(url.group("password")),
                (url.group("scheme") + "://" + url.group("server"))
                                .toLowerCase(Locale.ROOT)
                                .replaceFirst("^(http://.*):80$|^(https://.*):443$", "$1$2")
                        + url.group("path").replaceFirst("/+$", ""),
                options,
                lockFolder);
    }

    @Override
    public String address() {
        String signedIn = user.isEmpty() ? catalog : catalog.replace("://", "://" + ServerUrl.encoded(user) + "@");
        return "iceberg+" + signedIn + ServerUrl.query(options).replace("%3A", ":");
    }

    @Override
    public String toString() {
        return address();
    }

    @Override
    public Storage storage() {
        return ColumnTypes.STORAGE;
    }

    @Override
    public String defaultSchema() {
        return options.getOrDefault("schema", Lake.DEFAULT_SCHEMA);
    }

    @Override
    public boolean exists() {
        return true;
    }

    @Override
    public Destination open(Destination.Access access, Duration patience, Job job) {
        Map<String, String> properties = properties();
        RESTSessionCatalog sessions = new RESTSessionCatalog(
                settings -> WatchedRestClient.of(
                        HTTPClient.builder(settings)
                                .uri(catalog)
                                .withHeaders(RESTUtil.configHeaders(settings))
                                .build(),
                        job),
                (_, settings) -> new S3Files(settings, job));
        try {
            sessions.initialize(Lake.CATALOG_NAME, properties);
        } catch (RuntimeException failure) {
            throw job.explain(Failures.unreachable(catalog, failure));
        }
        Catalog tables = sessions.asCatalog(SessionCatalog.SessionContext.createEmpty());
        Lake lake = new Lake(
                tables,
                sessions,
                () -> new S3Files(sessions.properties(), job),
                defaultSchema(),
                "a REST catalog",
                _ -> null);
        String place = String.join(" ", catalog, options.get("warehouse"), options.get("prefix"));
        return new IcebergDestination(lake, new Turns(lockFolder, place), patience, job);
    }

    private Map<String, String> properties() {
        Map<String, String> properties = new HashMap<>(Map.of(
                "uri", catalog,
                "rest.client.max-retries", "1",
                "rest.client.connection-timeout-ms", "10000",
                "rest.client.socket-timeout-ms", "60000",
                "rest-metrics-reporting-enabled", "false"));
        PROPERTIES.forEach((option, property) -> properties.compute(property, (_, _) -> options.get(option)));
        String auth = options.get("auth");
        if (auth != null || user.isEmpty()) {
            properties.put("header.X-Iceberg-Access-Delegation", "vended-credentials");
        }
        if (auth == null && user.isEmpty()) {
            return properties;
        }
        if (password == null) {
            throw new Refusal(
                    Code.CONNECTION,
                    "The connection to " + catalog + " needs its " + ("token".equals(auth) ? "token" : "secret")
                            + " as the password. Set LOADBAY_PASSWORD, or save it with loadbay connection add.");
        }
        properties.putAll(
                switch (auth) {
                    case null -> Map.of(S3Keys.ACCESS_KEY, user, S3Keys.SECRET, password);
                    case "token" -> Map.of("token", password);
                    default -> Map.of("credential", user + ":" + password);
                });
        return properties;
    }
}
