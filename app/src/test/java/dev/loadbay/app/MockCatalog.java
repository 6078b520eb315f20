package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.inmemory.InMemoryCatalog;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.rest.CatalogHandlers;
import org.apache.iceberg.rest.Endpoint;
import org.apache.iceberg.rest.RESTCatalogProperties.SnapshotMode;
import org.apache.iceberg.rest.RESTSerializers;
import org.apache.iceberg.rest.requests.CreateTableRequest;
import org.apache.iceberg.rest.requests.RenameTableRequest;
import org.apache.iceberg.rest.requests.UpdateTableRequest;

/**
 * A REST catalog on Iceberg's own handlers, with an S3 store, both in memory. Like Polaris it hands out keys that expire,
 * renames tables and forbids a purge. It has the one namespace, uploads.
 */
final class MockCatalog implements AutoCloseable {
    /** How the keys are handed out. */
    enum Vending {
        CONFIG,
        STORAGE_CREDENTIALS,
        /** In the config at first, and fresh ones only at the endpoint that it names. */
        REFRESH_ENDPOINT
    }

    private static final Namespace UPLOADS = Namespace.of("uploads");
    private static final String TABLES = "/v1/namespaces/uploads/tables";
    private static final List<String> ENDPOINTS = Stream.of(
                    Endpoint.V1_LIST_NAMESPACES,
                    Endpoint.V1_LOAD_NAMESPACE,
                    Endpoint.V1_LIST_TABLES,
                    Endpoint.V1_CREATE_TABLE,
                    Endpoint.V1_TABLE_EXISTS,
                    Endpoint.V1_LOAD_TABLE,
                    Endpoint.V1_UPDATE_TABLE,
                    Endpoint.V1_RENAME_TABLE,
                    Endpoint.V1_DELETE_TABLE)
            .map(Endpoint::toString)
            .toList();
    private static final ObjectMapper JSON = new ObjectMapper()
            .setVisibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY)
            .setPropertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE);

    static {
        RESTSerializers.registerAll(JSON);
    }

    final InMemoryCatalog tables = new InMemoryCatalog();

    /** It shares its files with the catalog's. */
    final InMemoryFileIO files = new InMemoryFileIO();

    /** Gets the method and the path of each request to the catalog or the store, before it is answered. */
    volatile Consumer<String> beforeRequest = _ -> {};

    volatile Vending vending = Vending.CONFIG;
    volatile Duration keyLife = Duration.ofHours(1);

    /** The only session that the store accepts. */
    volatile String session = "first";

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    MockCatalog() throws IOException {
        tables.initialize("mock", Map.of("warehouse", "s3://bucket/" + UUID.randomUUID()));
        tables.createNamespace(UPLOADS);
        server.createContext("/v1", this::catalog);
        server.createContext("/bucket", this::store);
        server.start();
    }

    Lake lake() {
        String address = "127.0.0.1:" + server.getAddress().getPort();
        return new Lake(
                "iceberg+http://:pass@" + address + "?auth=token&region=us-east-1&endpoint=http://" + address,
                Map.of(),
                "uploads");
    }

    private void catalog(HttpExchange exchange) throws IOException {
        String request =
                exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath();
        try {
            beforeRequest.accept(request);
            Object answer =
                    answer(request, String.valueOf(exchange.getRequestURI().getQuery()), exchange.getRequestBody());
            reply(exchange, answer == null ? 204 : 200, answer == null ? new byte[0] : JSON.writeValueAsBytes(answer));
        } catch (RuntimeException failure) {
            int code = switch (failure) {
                case NoSuchTableException _ -> 404;
                case ForbiddenException _ -> 403;
                case CommitFailedException _, AlreadyExistsException _ -> 409;
                default -> 400;
            };
            String type = failure.getClass().getSimpleName();
            Map<String, Object> error =
                    Map.of("message", String.valueOf(failure.getMessage()), "type", type, "code", code);
            reply(exchange, code, JSON.writeValueAsBytes(Map.of("error", error)));
        }
    }

    private Object answer(String request, String query, InputStream body) throws IOException {
        TableIdentifier table = TableIdentifier.of(UPLOADS, request.substring(request.lastIndexOf('/') + 1));
        return switch (request.replaceFirst(TABLES + "/[^/]+", TABLES + "/*")) {
            case "GET /v1/config" -> Map.of("defaults", Map.of(), "overrides", Map.of(), "endpoints", ENDPOINTS);
            case "HEAD " + TABLES + "/*" -> {
                CatalogHandlers.tableExists(tables, table);
                yield null;
            }
            case "GET /v1/namespaces" -> CatalogHandlers.listNamespaces(tables, Namespace.empty());
            case "GET /v1/namespaces/uploads" -> CatalogHandlers.loadNamespace(tables, UPLOADS);
            case "GET " + TABLES -> CatalogHandlers.listTables(tables, UPLOADS);
            case "POST " + TABLES ->
                withKeys(CatalogHandlers.stageTableCreate(
                        tables, UPLOADS, JSON.readValue(body, CreateTableRequest.class)));
            case "GET " + TABLES + "/*" -> withKeys(CatalogHandlers.loadTable(tables, table, SnapshotMode.ALL));
            case "GET " + TABLES + "/*/credentials" -> Map.of("storage-credentials", credentials());
            case "POST " + TABLES + "/*" ->
                CatalogHandlers.updateTable(tables, table, JSON.readValue(body, UpdateTableRequest.class));
            case "POST /v1/tables/rename" -> {
                CatalogHandlers.renameTable(tables, JSON.readValue(body, RenameTableRequest.class));
                yield null;
            }
            case "DELETE " + TABLES + "/*" -> {
                if (query.contains("purgeRequested=true")) {
                    throw new ForbiddenException("Unable to purge entity: %s", table.name());
                }
                CatalogHandlers.dropTable(tables, table);
                yield null;
            }
            default -> throw new UnsupportedOperationException(request);
        };
    }

    private ObjectNode withKeys(Object table) {
        ObjectNode answer = JSON.valueToTree(table);
        return switch (vending) {
            case CONFIG -> answer.putPOJO("config", keys(session));
            case STORAGE_CREDENTIALS -> answer.putPOJO("storage-credentials", credentials());
            case REFRESH_ENDPOINT ->
                answer.set(
                        "config",
                        JSON.<ObjectNode>valueToTree(keys("first"))
                                .put("client.refresh-credentials-endpoint", TABLES.substring(1) + "/t/credentials"));
        };
    }

    private List<Object> credentials() {
        return List.of(Map.of("prefix", "s3://bucket", "config", keys(session)));
    }

    private Map<String, String> keys(String token) {
        return Map.of(
                "s3.access-key-id",
                "vended",
                "s3.secret-access-key",
                "secret",
                "s3.session-token",
                token,
                "s3.session-token-expires-at-ms",
                Long.toString(Instant.now().plus(keyLife).toEpochMilli()));
    }

    private void store(HttpExchange exchange) throws IOException {
        String method = exchange.getRequestMethod();
        String location = "s3:/" + exchange.getRequestURI().getPath();
        byte[] sent = exchange.getRequestBody().readAllBytes();
        if (!session.equals(exchange.getRequestHeaders().getFirst("X-Amz-Security-Token"))) {
            reply(exchange, 400, "<Error><Code>ExpiredToken</Code><Message>Expired</Message></Error>".getBytes(UTF_8));
            return;
        }
        beforeRequest.accept(method + " " + location);
        if (method.equals("PUT")) {
            files.addFile(location, sent);
            reply(exchange, 200, new byte[0]);
        } else if (!files.fileExists(location)) {
            reply(exchange, method.equals("DELETE") ? 204 : 404, new byte[0]);
        } else if (method.equals("DELETE")) {
            files.deleteFile(location);
            reply(exchange, 204, new byte[0]);
        } else {
            try (InputStream stored = files.newInputFile(location).newStream()) {
                String range = exchange.getRequestHeaders().getFirst("Range");
                stored.skipNBytes(range == null ? 0 : Long.parseLong(range.replaceAll("bytes=|-.*", "")));
                reply(exchange, 200, stored.readAllBytes());
            }
        }
    }

    /** A connection that stayed open would wait for a delayed acknowledgement at each answer. */
    private static void reply(HttpExchange exchange, int code, byte[] body) throws IOException {
        try (exchange) {
            exchange.getResponseHeaders().set("Connection", "close");
            if (exchange.getRequestMethod().equals("HEAD")) {
                exchange.getResponseHeaders().set("Content-Length", Integer.toString(body.length));
                exchange.sendResponseHeaders(code, -1);
            } else {
                exchange.sendResponseHeaders(code, body.length == 0 ? -1 : body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }

    @Override
    public void close() throws IOException {
        server.stop(0);
        tables.close();
    }
}
