package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

class ApiGuardsTest extends ServingTest {
    @Test
    void everyDescribedRouteButHealthAndLinksNeedsTheToken() {
        JsonNode paths = get("/api/openapi.json").json().get("paths");
        assertThat(paths.size()).isGreaterThan(20);
        for (Map.Entry<String, JsonNode> path : paths.properties()) {
            path.getValue().propertyNames().forEach(method -> {
                HttpRequest.Builder request = anonymous(path.getKey().replaceAll("\\{\\w+}", "x"))
                        .method(method.toUpperCase(Locale.ROOT), HttpRequest.BodyPublishers.noBody());
                // An upload link is its own permission, and this one lacks its signature.
                int expected =
                        Map.of("/health", 200, "/api/upload-links/{id}", 400).getOrDefault(path.getKey(), 401);
                assertThat(send(request).status())
                        .as(method + " " + path.getKey())
                        .isEqualTo(expected);
                assertThat(send(request.header("Authorization", "Bearer " + TOKEN + "x"))
                                .status())
                        .isEqualTo(expected);
            });
        }
        send(anonymous("/api/imports")).refused(401, "unauthorized");
    }

    @Test
    void aTokenThatNobodyChoseIsSecretAndOutlivesARestart() throws IOException {
        environment.remove("LOADBAY_TOKEN");
        serve();
        String token = link.replaceFirst(".*#token=", "");
        serve();
        assertThat(link).endsWith(token);
        assertThat(token).hasSize(48);
        assertThat(Files.getPosixFilePermissions(home().resolve("token")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(send(anonymous("/api/imports").header("Authorization", "Bearer " + token))
                        .status())
                .isEqualTo(200);
        get("/api/imports").refused(401, "unauthorized");
    }

    @Test
    void anotherSiteCanDoNothing() throws IOException {
        send(request("/api/imports").header("Origin", "http://localhost:1")).refused(403, "forbidden");
        send(request("/api/imports").header("Origin", "null")).refused(403, "forbidden");
        assertThat(send(request("/api/imports").header("Origin", url.toString()))
                        .status())
                .isEqualTo(200);
        for (String host : List.of("rebound.example", "localhost.example", "127.0.0.1.example:" + url.getPort())) {
            assertThat(raw("GET /api/imports HTTP/1.1\r\nHost: " + host + "\r\nAuthorization: Bearer " + TOKEN
                            + "\r\n\r\n"))
                    .contains("403");
        }
        assertThat(get("/api/imports").response().headers().map()).doesNotContainKey("access-control-allow-origin");
        assertThat(get("/api/imports").header("Content-Security-Policy")).contains("default-src 'none'");
    }

    @Test
    void aTicketOpensOneAddressAndOnlyToRead() {
        submit("t.csv", "a,b\n1,=x\n").json();
        String address = post("/api/tickets", Map.of("path", "/api/table/export?table=t&forSpreadsheet=true"))
                .at("/url");
        Reply download = send(anonymous(address));
        assertThat(download.text()).startsWith("\uFEFFa,b").contains("'=x");
        assertThat(download.header("Content-Disposition")).contains("t.csv");
        send(anonymous(address.replace("table=t", "table=u"))).refused(401, "unauthorized");
        send(anonymous(post("/api/tickets", Map.of("path", "/api/table?table=t&yes=true"))
                                .at("/url"))
                        .DELETE())
                .refused(401, "unauthorized");
    }

    @Test
    void noRequestNamesAFileOnTheServer() {
        String secret = file("secret.csv", "a\nsecret\n");
        submit(null, secret).refused(400, "usage", "the file itself");
        post("/api/imports", Map.of("upload", secret)).refused(404, "not_found");
        post("/api/imports", Map.of("upload", "../../secret.csv")).refused(404, "not_found");
        post("/api/imports", Map.of("file", secret)).refused(400, "usage");
        submit("t.csv", "a\n1\n", "recipe=" + secret).refused(400, "usage");
        submit("t.csv", "a\n1\n", "connection=sqlite:" + folder.resolve("made.db"))
                .refused(404, "not_found");
        post("/api/connections", Map.of("name", "own", "url", "sqlite:" + home().resolve("x/../state.sqlite")))
                .refused(403, "forbidden");
        post("/api/connections", Map.of("name", "csv", "url", "duckdb:" + secret))
                .json();
        assertThat(ask("csv", "from file").text()).contains("error").doesNotContain("[\"secret\"]");
        assertThat(submit("../../evil.csv", "a\n1\n").at("/file")).isEqualTo("evil.csv");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("home", "secret.csv");
        assertThat(filesIn("uploads")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Server.class)
    void aQueryNeitherWritesNorReachesFiles(Server server) {
        Server.Database database = server.create(folder);
        database.sql("CREATE TABLE t (a INTEGER)", "INSERT INTO t VALUES (1), (2)");
        String secret = file("secret.csv", "a\nhidden\n");
        String written = folder.resolve("written").toString();
        post("/api/connections", Map.of("name", "db", "url", database.url())).json();
        List<String> attempts = switch (server) {
            case DUCKDB, ICEBERG ->
                List.of(
                        "FROM read_csv('" + secret + "')",
                        "FROM '" + secret + "'",
                        "FROM glob('/*')",
                        "COPY t TO '" + written + "'");
            case SQLITE ->
                List.of(
                        "ATTACH '" + written + "' AS w",
                        "SELECT load_extension('" + secret + "')",
                        "VACUUM INTO '" + written + "'");
            case POSTGRESQL, POSTGRESQL_18, PGBOUNCER ->
                List.of(
                        "SELECT pg_read_file('PG_VERSION')",
                        "SELECT \"pg_ls_dir\"('.')",
                        "SELECT ('PG_VERSION'::text).PG_READ_FILE",
                        "SELECT U&\"pg_read_fil\\0065\"('PG_VERSION')",
                        "SELECT query_to_xml('select pg_read' || '_file(''PG_VERSION'')', true, true, '')",
                        "TABLE pg_hba_file_rules");
            case MARIADB, MYSQL ->
                List.of(
                        "SELECT LOAD_FILE('" + secret + "')",
                        "SELECT /*!50000load_file*/('" + secret + "')",
                        "SELECT 1 INTO OUTFILE '" + written + "'");
        };
        for (String sql : Stream.concat(attempts.stream(), Stream.of("DELETE FROM t", "SELECT 1; DELETE FROM t"))
                .toList()) {
            JsonNode job = ask("db", sql).json();
            assertThat(job.has("error") || job.at("/grid/rows").toString().equals("[[\"1\"]]"))
                    .as(sql + " gave " + job)
                    .isTrue();
        }
        assertThat(Path.of(written)).doesNotExist();
        assertThat(ask("db", "SELECT sum(a) AS total FROM t").json().at("/grid/rows"))
                .hasToString("[[\"3\"]]");
        assertThat(get("/api/table/rows?connection=db&table=t&sort=a&descending=true&offset=1")
                        .json()
                        .get("rows"))
                .hasToString("[[\"1\"]]");
        database.drop();
    }

    @Test
    void aPasswordGoesInAndNeverComesOut() {
        Server.Database database = Server.POSTGRESQL.create(folder);
        String address = database.url("admin", Server.POSTGRESQL.port());
        assertThat(post("/api/connection-tests", Map.of("name", "pg", "url", address, "password", "hunter2"))
                        .refused(502, "connection")
                        .toString())
                .doesNotContain("hunter2");
        assertThat(post("/api/connections", "{\"name\": \"pg\", \"url\": \"x\", \"password\": hunter2}")
                        .refused(400, "usage")
                        .toString())
                .doesNotContain("hunter2");
        post("/api/connections", Map.of("name", "pg", "url", address, "password", "admin"))
                .json();
        post("/api/connections", Map.of("name", "pg", "url", address, "production", true))
                .refused(409, "confirm");
        post("/api/connections?yes=true", Map.of("name", "pg", "url", address, "production", true))
                .json();
        assertThat(get("/api/connections").each("password")).containsExactly("none", "saved");
        assertThat(post("/api/connections/pg/test", "").at("/server")).startsWith("PostgreSQL");
        // The stored password goes to the address that it was stored for, and to no other.
        post("/api/connection-tests", Map.of("name", "pg", "url", address.replace("127.0.0.1", "localhost")))
                .refused(502, "connection");
        submit("t.csv", "a\n1\n", "connection=pg", "yes=false").refused(409, "production");
        call("PUT", "/api/connections/pg/lock", Map.of("locked", true)).json();
        submit("t.csv", "a\n1\n", "connection=pg", "yes=true").refused(409, "locked");
        assertThat(database.tables()).isEmpty();
        database.drop();
    }

    @Test
    void aBadRequestIsAProblemThatNamesItsFault() throws IOException {
        post("/api/uploads", "{").refused(400, "usage", "JSON");
        post("/api/uploads", "").refused(400, "usage", "JSON");
        post("/api/uploads", Map.of("size", 3)).refused(400, "usage", "name");
        post("/api/uploads", Map.of("name", "a")).refused(400, "usage", "size");
        post("/api/previews", "{\"upload\": \"x\", \"options\": {\"table\": [null]}}")
                .refused(400, "usage", "options");
        get("/api/imports?limit=many").refused(400, "usage", "limit");
        get("/api/imports?tabel=t").refused(400, "usage", "tabel");
        get("/api/table").refused(400, "usage", "table");
        get("/api/table/export?table=none").refused(404, "not_found");
        get("/api/nothing").refused(404, "not_found");
        call("PUT", "/api/imports", "").refused(405, "usage");
        submit("t.csv", "a\n1\n", "mdoe=replace").refused(400, "usage", "mdoe");
        submit("t.csv", "a\n1\n", "max-columns=1000000").refused(400, "usage", "limit");
        submit(HttpRequest.BodyPublishers.ofString("--cut\r\nnonsense")).refused(400, "usage");
        assertThat(raw("GET /api/%zz HTTP/1.1\r\nHost: localhost\r\n\r\n")).contains("400");
    }
}
