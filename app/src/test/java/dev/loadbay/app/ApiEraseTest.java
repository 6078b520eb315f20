package dev.loadbay.app;

import static dev.loadbay.app.ByteSearch.filesWith;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.S3Access;
import dev.loadbay.workspace.files.Bucket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.BucketVersioningStatus;
import tools.jackson.databind.JsonNode;

/** Erasing on a server that keeps running, with its uploads, tabs, jobs and bucket. */
class ApiEraseTest extends ServingTest {
    private static final String MARKER = "zq7xk";
    private static final String SECRET = "name,n\n" + MARKER + ",1\nbo," + MARKER + "\n";
    private static final Map<String, List<String>> TYPED = Map.of("table", List.of("t"), "type", List.of("n=integer"));

    private void useBucket(Bucket bucket) throws IOException {
        environment.putAll(TestBucket.settings());
        environment.put("LOADBAY_STORAGE", bucket.url());
        serve();
    }

    private static List<String> stored(Bucket bucket) {
        List<String> names = new ArrayList<>();
        bucket.list("originals/", file -> names.add(file.name()));
        return names;
    }

    /** Takes the file along every way that leaves a copy, drops its table, and gives its import's id. */
    private String spreadSecret() {
        String upload = upload("secret.csv", SECRET);
        post("/api/checks?wait=true", Map.of("upload", upload, "options", TYPED))
                .json();
        assertThat(post("/api/imports?wait=true", Map.of("upload", upload, "options", TYPED))
                        .text())
                .contains("bad_rows");
        String id = submit("secret.csv", SECRET, "table=t", "type=n=integer", "bad-rows=skip")
                .at("/id");
        post("/api/imports/" + id + "/drafts", "").json();
        get("/api/imports/" + id + "/preview").json();
        upload("renamed.csv", SECRET);
        upload("rejects.csv", get("/api/imports/" + id + "/rejects.csv").text());
        patch(
                announce("secret.csv", SECRET.length()),
                0,
                SECRET.substring(0, 15).getBytes(UTF_8));
        assertThat(ask("warehouse", "from uploads.t").text()).contains(MARKER);
        assertThat(delete("/api/table?table=t&yes=true").status()).isEqualTo(204);
        return id;
    }

    @Test
    void noByteOfTheHomeKeepsAValue() throws IOException {
        String id = spreadSecret();
        String other = upload("secret.csv", SECRET.replace(MARKER, "other"));
        Path leftover = Files.writeString(home().resolve("incoming/MultiPart1"), MARKER);
        Files.setLastModifiedTime(leftover, FileTime.from(Instant.now().minusSeconds(600)));
        post("/api/imports/" + id + "/erase", "").refused(409, "confirm", "2 imports", "2 originals", "5 uploads");
        assertThat(filesWith(MARKER, home())).contains("warehouse.duckdb", "state.sqlite-wal");

        post("/api/imports/" + id + "/erase?yes=true", "").json();
        assertThat(filesWith(MARKER, home())).isEmpty();
        assertThat(get("/api/drafts").each("id")).isEmpty();
        get("/api/imports/" + id + "/original").refused(404, "not_found");
        JsonNode entry = get("/api/imports/" + id).json();
        assertThat(entry.has("erasedBy") && entry.at("/rows/inserted").asInt() == 1)
                .isTrue();
        assertThat(post("/api/imports?wait=true", Map.of("upload", other)).at("/status"))
                .isEqualTo("done");
    }

    @Test
    void aBucketLosesEveryVersionAndTheCacheItsCopies() throws IOException {
        S3Access access = S3Access.of(TestBucket.settings());
        S3Client s3 = access.sharedClient();
        String name = "versioned-" + UUID.randomUUID();
        s3.createBucket(request -> request.bucket(name));
        try {
            s3.putBucketVersioning(request -> request.bucket(name)
                    .versioningConfiguration(versions -> versions.status(BucketVersioningStatus.ENABLED)));
            Bucket bucket = Bucket.at("s3://" + name + "/files", access);
            useBucket(bucket);
            spreadSecret();
            assertThat(stored(bucket)).hasSize(5);
            assertThat(filesWith(MARKER, home().resolve("cache"))).isNotEmpty();

            assertThat(post("/api/table/erase?table=t&yes=true", "").json().get("stays"))
                    .isEmpty();
            assertThat(s3.listObjectVersions(request -> request.bucket(name)).versions())
                    .isEmpty();
            assertThat(bucket.unfinished("originals/", Instant.MAX)).isEmpty();
            assertThat(filesWith(MARKER, home())).isEmpty();
        } finally {
            var left = s3.listObjectVersions(request -> request.bucket(name));
            left.versions()
                    .forEach(version -> s3.deleteObject(
                            request -> request.bucket(name).key(version.key()).versionId(version.versionId())));
            left.deleteMarkers()
                    .forEach(marker -> s3.deleteObject(
                            request -> request.bucket(name).key(marker.key()).versionId(marker.versionId())));
            s3.deleteBucket(request -> request.bucket(name));
        }
    }

    @Test
    void aServerThatWasNotThereDropsWhatItHadCachedBefore() throws IOException {
        useBucket(TestBucket.fresh());
        String id = submit("secret.csv", SECRET).at("/id");
        post("/api/imports/" + id + "/erase?yes=true", "").json();
        stopServer();
        Path copy = Files.writeString(home().resolve("cache/copy"), SECRET);
        Files.setAttribute(copy, "lastAccessTime", FileTime.from(Instant.now().minusSeconds(600)));

        serve();
        await(() -> Files.notExists(copy));
    }

    @Test
    void aCommandThatLacksTheBucketSaysSoAndALaterOneFinishes() throws IOException {
        Bucket bucket = TestBucket.fresh();
        useBucket(bucket);
        String id = submit("secret.csv", SECRET).at("/id");
        environment.remove("LOADBAY_STORAGE");

        assertThat(json("erase", id, "--yes").err()).contains("LOADBAY_STORAGE is not set", "erase again");
        assertThat(stored(bucket)).hasSize(1);
        post("/api/imports/" + id + "/erase?yes=true", "").json();
        assertThat(stored(bucket)).isEmpty();
    }

    @Test
    void aStateInPostgresIsWrittenAnewAndItsFormerFileGoes() throws IOException {
        String id = spreadSecret();
        stopServer();
        Server.Database state = Server.POSTGRESQL.create(folder);
        json("state", "move", state.url()).ok();
        environment.put("LOADBAY_STATE", state.url());
        serve();
        String files = "SELECT relfilenode FROM pg_class WHERE relname IN ('imports', 'rejects', 'jobs', 'drafts')";
        List<String> before = state.sql(files);
        assertThat(filesWith(MARKER, home())).contains("state.before-move.sqlite");

        assertThat(post("/api/imports/" + id + "/erase?yes=true", "").text()).contains("PostgreSQL");
        assertThat(filesWith(MARKER, home())).isEmpty();
        assertThat(state.sql(files)).hasSize(4).doesNotContainAnyElementsOf(before);
        assertThat(state.tables())
                .noneMatch(table -> state.sql("SELECT * FROM _loadbay_state." + table)
                        .toString()
                        .contains(MARKER));
        stopServer();
        state.drop();
    }

    @Test
    void aServerDeletesOriginalsOnceTheirTimeHasPassed() throws IOException {
        String id = submit("secret.csv", SECRET).at("/id");
        String draft = post("/api/imports/" + id + "/drafts", "").at("/upload/id");
        serve("--keep-originals", "1s", "--keep-uploads", "1s");

        await(() -> !get("/api/imports/" + id).json().get("hasOriginal").asBoolean());
        assertThat(filesIn("originals")).isEmpty();
        assertThat(post("/api/checks?wait=true", Map.of("upload", draft)).text())
                .contains(MARKER);
        post("/api/imports/" + id + "/undo", "").json();
    }
}
