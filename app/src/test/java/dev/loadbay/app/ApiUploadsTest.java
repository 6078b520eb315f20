package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Json;
import dev.loadbay.workspace.state.Draft;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ApiUploadsTest extends ServingTest {
    private static final String CSV = "id,name\n"
            + IntStream.range(0, 2000).mapToObj(i -> i + ",name " + i + "\n").collect(joining());
    private static final byte[] BYTES = CSV.getBytes(UTF_8);

    @Test
    void anUploadResumesAfterADroppedConnectionAndARestart() throws IOException {
        String id = announce("t.csv", BYTES.length);
        try (Socket socket = new Socket(url.getHost(), url.getPort())) {
            socket.getOutputStream()
                    .write(("PATCH /api/uploads/" + id + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer "
                                    + TOKEN + "\r\nUpload-Offset: 0\r\nContent-Length: " + BYTES.length + "\r\n\r\n"
                                    + CSV.substring(0, 5000))
                            .getBytes(UTF_8));
            await(() -> get("/api/uploads/" + id).at("/received").equals("5000"));
        }
        serve();
        assertThat(send(request("/api/uploads/" + id).HEAD()).header("Upload-Offset"))
                .isEqualTo("5000");
        post("/api/imports", Map.of("upload", id)).refused(409, "upload_offset", "Finish");
        patch(id, 4000, new byte[10]).refused(409, "upload_offset", "5,000");
        patch(id, 6000, new byte[10]).refused(409, "upload_offset");
        patch(id, 5000, Arrays.copyOfRange(BYTES, 5000, BYTES.length));
        patch(id, BYTES.length, new byte[1]).refused(413, "upload_too_large");
        String imported = post("/api/imports?wait=true", Map.of("upload", id)).at("/id");
        assertThat(get("/api/imports/" + imported + "/original").text()).isEqualTo(CSV);
    }

    @Test
    void aFileThatIsTooLargeIsRefusedBeforeItIsStored() throws IOException {
        serve("--max-upload-size", "10KiB");
        post("/api/uploads", Map.of("name", "t.csv", "size", 10241)).refused(413, "upload_too_large", "10 KiB");
        assertThat(
                        raw(
                                "POST /api/imports HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + TOKEN
                                        + "\r\nContent-Type: multipart/form-data; boundary=cut\r\nExpect: 100-continue\r\nContent-Length: 5000000000\r\n\r\n"))
                .contains("413");
        // Java's client loses a reply that comes while it is still sending.
        String chunk = new String(form("t.csv", "1\n".repeat(8000).getBytes(UTF_8)), UTF_8);
        assertThat(raw("POST /api/imports HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + TOKEN
                        + "\r\nContent-Type: multipart/form-data; boundary=cut\r\nTransfer-Encoding: chunked\r\n\r\n"
                        + Integer.toHexString(chunk.length()) + "\r\n" + chunk + "\r\n0\r\n\r\n"))
                .contains("413");
        assertThat(filesIn("uploads")).isEmpty();
        await(() -> filesIn("incoming").isEmpty());
        assertThat(submit("t.csv", "a\n" + "1\n".repeat(5119)).at("/rows/inserted"))
                .isEqualTo("5119");
    }

    @Test
    void anAbandonedUploadGoesAndOneInADraftStays() throws IOException {
        String held = upload("held.csv", CSV);
        String draft = post(
                        "/api/drafts",
                        new Draft(
                                held,
                                null,
                                "warehouse",
                                Map.of("table", List.of("t")),
                                "held.csv",
                                "map",
                                List.of(),
                                null))
                .at("/id");
        String imported = post("/api/imports?wait=true", Map.of("upload", upload("used.csv", CSV)))
                .at("/id");
        announce("never-sent.csv", 100);
        serve("--keep-uploads", "1s");
        await(() -> filesIn("uploads").equals(List.of(held)));
        assertThat(get("/api/drafts").at("/items/0/draft/step")).isEqualTo("map");
        assertThat(delete("/api/drafts/" + draft).status()).isEqualTo(204);
        assertThat(filesIn("uploads")).isEmpty();
        assertThat(get("/api/imports/" + imported + "/original").text()).isEqualTo(CSV);
    }

    @Test
    void aFilesNameStaysTextInTheDownloadsHeader() {
        String id = post("/api/imports?wait=true", Map.of("upload", upload("città \"1\";\r\nX: <b>.csv", CSV)))
                .at("/id");
        Reply original = get("/api/imports/" + id + "/original");
        assertThat(original.header("Content-Disposition"))
                .isEqualTo(
                        "attachment; filename=\"citt_ _1__  X_ _b_.csv\"; filename*=UTF-8''citt%C3%A0%20%221%22%3B%20%20X%3A%20%3Cb%3E.csv");
        assertThat(original.header("Content-Type")).isEqualTo("application/octet-stream");
    }

    @Test
    void anArchivesFilesAreImportedOneByOneOrTogether() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(packed)) {
            for (String name : List.of("north.csv", "south.csv")) {
                zip.putNextEntry(new ZipEntry("2026/" + name));
                zip.write(("town\n" + name + "\n").getBytes(UTF_8));
            }
        }
        String id = announce("towns.zip", packed.size());
        patch(id, 0, packed.toByteArray());
        assertThat(get("/api/uploads/" + id + "/tables").each("name")).containsExactly("north", "south");
        String south = post("/api/imports?wait=true", Map.of("upload", id, "entry", "2026/south.csv"))
                .at("/id");
        assertThat(get("/api/imports/" + south + "/preview").json().get("rows")).hasToString("[[\"south.csv\"]]");
        assertThat(post("/api/imports/" + south + "/drafts", "").at("/draft/entry"))
                .isEqualTo("2026/south.csv");
        Reply both = post("/api/imports?wait=true", Map.of("upload", id));
        assertThat(both.status()).isEqualTo(409);
        assertThat(both.text()
                        .lines()
                        .map(line ->
                                Json.read(line, JsonNode.class).get("status").asString()))
                .containsExactly("done", "refused");
    }
}
