package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What only a database on a server has: users, passwords, TLS and a line that can be cut. */
@ParameterizedClass
@EnumSource(names = {"POSTGRESQL", "POSTGRESQL_18", "MARIADB", "MYSQL"})
class ServersTest extends ContractTest {
    private static final String PASSWORD = "p@ss:w/rd%?#1";

    ServersTest(Server server) {
        super(server);
    }

    /** Creates a user with these privileges on t, and gives their URL with its password. */
    private String userWho(String privileges) {
        String user = database.name();
        sql(
                server.isPostgres()
                        ? "CREATE USER " + user + " PASSWORD '" + PASSWORD + "'"
                        : "CREATE USER " + user + " IDENTIFIED BY '" + PASSWORD + "'",
                "GRANT " + privileges + " ON t TO " + user);
        return database.url(user + ":" + PASSWORD, server.port());
    }

    private Run as(String url, String text, String... options) {
        return json(
                Stream.concat(Stream.of("import", file("f.csv", text), "--table", "t", "-c", url), Stream.of(options))
                        .toArray(String[]::new));
    }

    @Test
    void aUserWhoMayOnlyInsertCanAppendAndIsToldTheCost() {
        sql("CREATE TABLE t (id INTEGER PRIMARY KEY, name VARCHAR(3))");
        String url = userWho("INSERT");
        json("check", file("c.csv", "id,name\n1,a\n"), "--table", "t", "-c", url)
                .ok();
        Run run = as(url, "id,name\n1,a\n").ok();
        assertThat(run.json().get("notes").toString()).contains("cannot be undone");
        assertThat(run.json().has("rowsBefore")).isFalse();
        as(url, "id,name\n1,a\n").refused("already_imported");
        as(url, "id,name\n2,long\n").refused("bad_rows", "too long");
        assertThat(as(url, "id,name\n2,b\n1,b\n").err()).containsIgnoringCase("duplicate");
        as(url, "id,name\n1,c\n", "--mode", "upsert").refused("permission", "privilege");
        json("undo", run.id(), "-c", url).refused("cannot_undo");
        assertThat(select("*")).containsExactly("1|a");
        assertThat(database.tables()).containsExactly("t");
    }

    @Test
    void withoutALedgerOnePartOfAFileIsNotTakenForAnother() throws IOException {
        sql("CREATE TABLE t (id INTEGER)");
        String url = userWho("INSERT");
        Path zip = folder.resolve("two.zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
            for (int id = 1; id <= 2; id++) {
                out.putNextEntry(new ZipEntry(id + ".csv"));
                out.write(("id\n" + id + "\n").getBytes(UTF_8));
            }
        }
        for (int run = 0; run < 2; run++) {
            json("import", zip.toString(), "--table", "t", "-c", url, "--skip-imported")
                    .ok();
            assertThat(select("id")).containsExactly("1", "2");
        }
        as(url, "id\n3\n4\n", "--skip-rows", "id=3").ok();
        as(url, "id\n3\n4\n", "--skip-rows", "id=4", "--skip-imported")
                .refused("already_imported", "other rows skipped");
    }

    @Test
    void aPasswordIsStoredEncryptedAndNeverShown() throws IOException {
        sql("CREATE TABLE t (id INTEGER)");
        String url = userWho("INSERT, SELECT");
        List<Run> runs = List.of(
                json("connection", "add", "shop", url).ok(),
                json("connection", "list").ok(),
                run("connection", "test", "shop").ok(),
                as("shop", "id\n1\n").ok(),
                as(url, "id\n2\n").ok(),
                json("import", file("g.csv", "id\n3\n"), url),
                json("history").ok(),
                json("tables", url),
                json("tables", "-c", url + "?allowLoadLocalInfile=true"),
                json("tables", "-c", url.replace("://", ":/")),
                json("tables", "-c", url.replace(PASSWORD, PASSWORD + "x"))
                        .refused("connection", "with this password"));
        runs.forEach(run -> assertThat(run.out() + run.err()).doesNotContain("w/rd", "w%2Frd"));
        try (Stream<Path> files = Files.walk(home())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, ISO_8859_1))
                        .as(file.toString())
                        .doesNotContain("w/rd", "w%2Frd");
            }
        }
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(home().resolve("secret.key"))))
                .isEqualTo("rw-------");
        assertThat(json("history", "t", "-c", "shop").lines()).hasSize(2);
    }

    @Test
    void aPasswordCanComeFromTheEnvironmentOrFromStandardInput() {
        String url = database.url("admin", server.port());
        json("connection", "test", url).refused("connection", "LOADBAY_PASSWORD");
        json("connection", "add", "env", url, "--password-env", "SHOP_PASSWORD").ok();
        json("connection", "test", "env").refused("connection", "$SHOP_PASSWORD");
        environment.put("SHOP_PASSWORD", "admin");
        json("connection", "test", "env").ok();
        typed = "admin\n";
        json("connection", "add", "env", url, "--password-stdin").refused("confirm");
        assertThat(json("connection", "add", "env", url, "--password-stdin", "--yes")
                        .ok()
                        .json()
                        .get("password")
                        .asString())
                .isEqualTo("saved");
        environment.remove("SHOP_PASSWORD");
        json("undo", as("env", "id\n1\n").ok().id()).ok();
        json("connection", "remove", "env").ok();
        environment.put("LOADBAY_PASSWORD", "admin");
        json("connection", "test", url).ok();
    }

    @Test
    void aServerThatCannotBeReachedIsAPlainSentence() throws IOException {
        int closed;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            closed = socket.getLocalPort();
        }
        as(database.url("admin:admin", closed), "id\n1\n")
                .refused("connection", "Nothing answers at 127.0.0.1:" + closed);
        as(database.url() + "x", "id\n1\n").refused("connection", database.name() + "x");
    }

    @Test
    void aCertificateIsCheckedWhenThatIsAskedFor() {
        for (String options : List.of(
                "sslmode=disable",
                "sslmode=require",
                "sslmode=require&sslrootcert=" + Server.certificate(),
                "sslrootcert=" + Server.certificate(),
                "sslmode=verify-ca&sslrootcert=" + Server.certificate())) {
            json("connection", "test", database.url() + "?" + options).ok();
        }
        for (String options : List.of(
                "sslmode=verify-full",
                "sslrootcert=system",
                "sslrootcert=missing.pem",
                "sslmode=require&sslrootcert=" + Server.otherCertificate(),
                "sslmode=prefer&sslrootcert=" + Server.otherCertificate())) {
            json("connection", "test", database.url() + "?" + options).refused("connection", "sslrootcert");
        }
        json(
                        "connection",
                        "test",
                        database.url().replace("127.0.0.1", "localhost") + "?sslrootcert=" + Server.certificate())
                .refused("connection", "sslrootcert");
    }

    @ParameterizedTest
    @EnumSource(names = {"BEFORE", "DURING", "AFTER"})
    void aCutAroundTheCommitLoadsExactlyOnce(Proxy.Moment moment) throws IOException {
        try (Proxy proxy = new Proxy(server.port(), server.isPostgres() ? "COMMIT\0" : "\3COMMIT", moment)) {
            Run run = as(
                            database.url("admin:admin", proxy.port()) + "?sslmode=disable",
                            "n\n1\n2\nx\n",
                            "--type",
                            "n=integer",
                            "--bad-rows",
                            "skip",
                            "--skip-footer",
                            "0")
                    .ok();
            assertThat(proxy.cuts()).isOne();
            assertThat(counts(run)).containsExactly(3L, 2L, 0L, 0L, 1L);
            assertThat(rejects(run)).hasSize(1);
            assertThat(json("history").lines())
                    .singleElement()
                    .satisfies(
                            entry -> assertThat(entry.get("status").asString()).isEqualTo("done"));
        }
        assertThat(select("n")).containsExactly("1", "2");
        assertThat(database.tables()).containsExactlyInAnyOrder("t", "_loadbay_imports");
    }

    @Test
    void aCutAmongTheRowsIsRetried() throws IOException {
        try (Proxy proxy = new Proxy(server.port(), "a value in the middle", Proxy.Moment.DURING)) {
            as(
                            database.url("admin:admin", proxy.port()) + "?sslmode=disable",
                            "s\n" + "some\n".repeat(5000) + "a value in the middle\n" + "more\n".repeat(5000))
                    .ok();
            assertThat(proxy.cuts()).isOne();
        }
        assertThat(sql("SELECT count(*) FROM t")).containsExactly("10001");
    }

    @Test
    void anUnknownOutcomeIsSettledOnceTheServerAnswers() throws IOException {
        environment.put("LOADBAY_PASSWORD", "admin");
        try (Proxy proxy =
                new Proxy(server.port(), server.isPostgres() ? "COMMIT\0" : "\3COMMIT", Proxy.Moment.AFTER)) {
            proxy.staysDown = true;
            String url = database.url("admin", proxy.port()) + "?sslmode=disable";
            as(url, "n\n1\n").refused("unknown_outcome");
            assertThat(json("history").json().get("status").asString()).isEqualTo("unknown");
            proxy.staysDown = false;
            assertThat(json("history").json().get("status").asString()).isEqualTo("done");
            as(url, "n\n1\n").refused("already_imported");
        }
        assertThat(select("n")).containsExactly("1");
    }
}
