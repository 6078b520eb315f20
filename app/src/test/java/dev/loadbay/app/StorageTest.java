package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.workspace.files.Bucket;
import dev.loadbay.workspace.files.FileCache;
import dev.loadbay.workspace.files.Multipart;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Originals, uploads and upload links, in a real S3 store and on disk. */
class StorageTest extends ServingTest {
    private static final int PART = 8 << 20;
    private static final int ROWS = 90_000;
    /** It has two parts. */
    private static final String LARGE = "n,text\n" + ("7," + "x".repeat(97) + "\n").repeat(ROWS);

    private final Bucket bucket = TestBucket.fresh();

    private void useBucket(String... options) throws IOException {
        environment.putAll(TestBucket.settings());
        environment.put("LOADBAY_STORAGE", bucket.url());
        serve(options);
    }

    /** All that another server would lack. */
    private void restartWithEmptyDisk() throws IOException {
        stopServer();
        FileUtils.deleteDirectory(home().resolve("cache").toFile());
        assertThat(filesIn("uploads")).isEmpty();
        serve();
    }

    private List<String> stored() {
        List<String> names = new ArrayList<>();
        bucket.list("originals/", file -> names.add(file.name()));
        return names;
    }

    private List<Multipart> unfinished() {
        return bucket.unfinished("originals/", Instant.MAX);
    }

    private static Reply put(String url, String text) {
        return send(HttpRequest.newBuilder(URI.create(url)).PUT(HttpRequest.BodyPublishers.ofString(text)));
    }

    private JsonNode nextParts(String upload, Map<?, ?>... receipts) {
        return post("/api/uploads/" + upload + "/parts", Map.of("sent", List.of(receipts)))
                .json()
                .get("parts");
    }

    private static Map<?, ?> sendPart(JsonNode part) {
        int start = part.get("offset").asInt();
        Reply reply = put(
                part.get("url").asString(),
                LARGE.substring(start, start + part.get("size").asInt()));
        assertThat(reply.status()).as(reply.text()).isEqualTo(200);
        return Map.of("number", part.get("number").asInt(), "etag", reply.header("ETag"));
    }

    private String importedText(String upload) {
        String id = post(
                        "/api/imports?wait=true", Map.of("upload", upload, "options", Map.of("again", List.of("true"))))
                .at("/id");
        return get("/api/imports/" + id + "/original").text();
    }

    @Test
    void anUploadGoesOnAndIsImportedWithNothingFromTheDisk() throws IOException {
        useBucket();
        byte[] bytes = LARGE.getBytes(UTF_8);
        String id = announce("t.csv", bytes.length);
        patch(id, 0, Arrays.copyOfRange(bytes, 0, 100));
        patch(id, 100, Arrays.copyOfRange(bytes, 100, PART + 5));
        restartWithEmptyDisk();
        patch(id, 100, new byte[1]).refused(409, "upload_offset", "8,388,613");
        patch(id, PART + 5, Arrays.copyOfRange(bytes, PART + 5, bytes.length));
        patch(id, bytes.length, new byte[1]).refused(413, "upload_too_large");
        restartWithEmptyDisk();

        String imported = post("/api/imports?wait=true", Map.of("upload", id)).at("/id");
        delete("/api/uploads/" + id);
        restartWithEmptyDisk();
        assertThat(get("/api/imports/" + imported + "/original").text().equals(LARGE))
                .isTrue();
        String draft = post("/api/imports/" + imported + "/drafts", "").at("/id");
        delete("/api/drafts/" + draft);
        assertThat(get("/api/imports/" + imported + "/preview").at("/rows/0/0")).isEqualTo("7");
        assertThat(stored()).containsExactly(id);
    }

    @Test
    void originalsFromTheFormTheCommandLineAndBeforeTheSwitchAllOpen() throws IOException {
        String before = submit("before.csv", "a\nbefore\n").at("/id");
        useBucket();
        String form = submit("form.csv", "a\nform\n").at("/id");
        String command = load(LARGE, "--keep").ok().id();
        restartWithEmptyDisk();

        assertThat(stored()).hasSize(2);
        assertThat(filesIn("originals")).hasSize(1);
        assertThat(get("/api/imports/" + command + "/original").text().equals(LARGE))
                .isTrue();
        Map.of(before, "a\nbefore\n", form, "a\nform\n")
                .forEach((id, text) -> assertThat(importedText(
                                post("/api/imports/" + id + "/drafts", "").at("/upload/id")))
                        .isEqualTo(text));
    }

    @Test
    void aPartsLinkCanNeverChangeWhatIsImported() throws IOException {
        useBucket();
        String id = announce("t.csv", LARGE.length());
        JsonNode parts = nextParts(id);
        String last = parts.at("/1/url").asString();
        String forged = "9".repeat(LARGE.length() - PART);
        assertThat(put(last, forged + "9").status()).as("longer").isEqualTo(403);
        assertThat(put(last.replace("partNumber=2", "partNumber=1"), forged).status())
                .as("altered")
                .isEqualTo(403);

        assertThat(nextParts(id, sendPart(parts.get(1))).findValuesAsString("number"))
                .containsExactly("1");
        assertThat(put(last, forged).status()).as("the store allows a replay").isEqualTo(200);
        // SeaweedFS keeps both versions of the part, and joins the one whose receipt was handed in.
        assertThat(nextParts(id, sendPart(parts.get(0)))).isEmpty();

        assertThat(put(last, forged).status()).as("after the end").isEqualTo(404);
        assertThat(importedText(id).equals(LARGE)).isTrue();
    }

    @Test
    void aPartThatIsNotWhatItsReceiptSaysIsAskedForAgain() throws IOException {
        useBucket();
        String id = announce("t.csv", LARGE.length());
        JsonNode parts = nextParts(id);
        sendPart(parts.get(1));
        JsonNode again = nextParts(id, sendPart(parts.get(0)), Map.of("number", 2, "etag", "0".repeat(32)));
        assertThat(again.findValuesAsString("number")).containsExactly("2");
        post("/api/imports", Map.of("upload", id)).refused(409, "upload_offset");
        assertThat(nextParts(id, sendPart(again.get(0)))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLinkTakesOneFileWithinItsLimits(boolean inBucket) throws IOException {
        if (inBucket) {
            useBucket();
        }
        Reply brief = post("/api/upload-links", Map.of("name", "t.csv", "maxSize", 10, "seconds", 1));
        Reply issued = post("/api/upload-links", Map.of("name", "t.csv", "maxSize", 10));
        String link = issued.at("/url");
        String upload = issued.at("/upload");
        post("/api/imports", Map.of("upload", upload)).refused(409, "upload_offset");
        put(link, "a\n123456789").refused(413, "upload_too_large");
        for (String altered : List.of(
                link.replace("maxSize=10", "maxSize=99"),
                link.replace("expires=", "expires=1"),
                link + "0",
                link.replace(upload, brief.at("/upload")))) {
            put(altered, "a\n1\n").refused(403, "forbidden");
        }
        try (Socket broken = new Socket(url.getHost(), url.getPort())) {
            broken.getOutputStream()
                    .write(("PUT " + link.substring(url.toString().length())
                                    + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nb\n")
                            .getBytes(UTF_8));
            await(() -> get("/api/uploads/" + upload).at("/size").equals("9"));
        }
        await(() -> get("/api/uploads/" + upload).at("/size").equals("10"));

        assertThat(put(link, "a\n1\n").at("/received")).isEqualTo("4");
        put(link, "a\n2\n").refused(403, "forbidden", "has been used");
        assertThat(importedText(upload)).isEqualTo("a\n1\n");
        await(() -> Instant.now().isAfter(Instant.parse(brief.at("/expiresAt"))));
        put(brief.at("/url"), "a\n1\n").refused(403, "forbidden", "expired");
    }

    @Test
    void abandonedUploadsLeaveNothingInTheBucket() throws IOException {
        useBucket();
        String used = upload("used.csv", "a\n1\n");
        importedText(used);
        upload("unused.csv", "a\n1\n");
        patch(announce("half.csv", 100), 0, new byte[50]);
        assertThat(stored()).hasSize(3);
        assertThat(unfinished()).hasSize(1);

        serve("--keep-uploads", "1s");
        await(() -> stored().equals(List.of(used)) && unfinished().isEmpty());

        bucket.begin("originals/left-by-a-crash").send(1, new byte[1]);
        assertThat(bucket.unfinished("originals/", Instant.now().minusSeconds(60)))
                .isEmpty();
        assertThat(bucket.unfinished("originals/", Instant.now().plusSeconds(1)))
                .hasSize(1);
    }

    @Test
    void wrongKeysAreReportedAndNeverShown() throws IOException {
        useBucket();
        environment.put("LOADBAY_S3_SECRET_ACCESS_KEY", "not-the-secret");
        serve();
        Reply refused = post("/api/uploads", Map.of("name", "t.csv", "size", 1));
        refused.refused(422, "permission", "SignatureDoesNotMatch");
        Run command = load("a\n1\n", "--keep").refused("permission", "keys");
        assertThat(refused.text() + command + log.toString(UTF_8)).doesNotContain("not-the-secret");
        assertThat(tables()).isEmpty();
    }

    @Test
    void theCacheDropsTheLongestUnusedOnceItIsFull() throws IOException {
        FileCache cache = new FileCache(folder.resolve("cache"), 25);
        List<Path> copies = new ArrayList<>();
        for (int minutesAgo : new int[] {20, 30, 10}) {
            copies.add(cache.get("file " + minutesAgo, file -> Files.write(file, new byte[10])));
            Files.setAttribute(
                    copies.getLast(),
                    "lastAccessTime",
                    FileTime.from(Instant.now().minusSeconds(60L * minutesAgo)));
        }
        assertThat(copies).map(Files::exists).containsExactly(true, false, true);
    }
}
