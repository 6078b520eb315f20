package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A server whose clients are many and slow. */
class BusyServerTest extends ServingTest {
    private static final int MOST_UPLOADS = 500;

    /** Sends the start of a form, once the server has begun to read it. */
    private Socket stalledUpload() throws IOException {
        Socket socket = new Socket(url.getHost(), url.getPort());
        socket.setSoTimeout(10_000);
        socket.getOutputStream()
                .write(("POST /api/imports HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + TOKEN
                                + "\r\nContent-Type: multipart/form-data; boundary=cut\r\nExpect: 100-continue"
                                + "\r\nContent-Length: 1000\r\n\r\n")
                        .getBytes(UTF_8));
        assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8)).isEqualTo("HTTP/1.1 100");
        socket.getOutputStream().write("--cut\r\n".getBytes(UTF_8));
        return socket;
    }

    @Test
    void slowUploadsHoldUpNoOtherRequest() throws IOException {
        String arrived = upload("t.csv", "n\n1\n");
        List<Socket> slow = new ArrayList<>();
        try {
            while (slow.size() < MOST_UPLOADS) {
                slow.add(stalledUpload());
            }
            assertThat(send(anonymous("/health").timeout(Duration.ofSeconds(10)))
                            .at("/status"))
                    .isEqualTo("ok");
            Reply oneMore = submit("t.csv", "n\n2\n");
            oneMore.refused(503, "busy", "500 uploads");
            assertThat(oneMore.header("Retry-After")).isNotEmpty();
            assertThat(post("/api/imports?wait=true", Map.of("upload", arrived)).at("/status"))
                    .isEqualTo("done");
        } finally {
            for (Socket socket : slow) {
                socket.close();
            }
        }
        await(() -> submit("u.csv", "n\n2\n").status() != 503);
    }
}
