package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.workspace.files.Bucket;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

/** A flow whose state is in PostgreSQL and whose files are in a bucket. */
class FlowsSharedTest extends ServingTest {
    @Override
    boolean sharesState() {
        return true;
    }

    @Test
    void needsNothingOnTheServersDisk() throws IOException {
        Bucket bucket = TestBucket.fresh();
        environment.putAll(TestBucket.settings());
        environment.put("LOADBAY_STORAGE", bucket.url());
        serve();
        Server.Database shop = Server.POSTGRESQL.create(folder);
        String id = json(
                        "flow",
                        "create",
                        "f",
                        "--source",
                        "s=" + file("s.csv", "a\n1\n"),
                        "--sql",
                        "SELECT a * 1.5 AS b FROM s",
                        "--table",
                        "t",
                        "-c",
                        shop.url())
                .ok()
                .id();
        String flow = "/api/flows/" + id;
        Reply swapped = call("PUT", flow + "/sources/s", Map.of("upload", upload("next.csv", "a\n3\n")));
        assertThat(swapped.at("/connection")).doesNotContainPattern("//[^/]*:[^/]*@");
        stopServer();
        FileUtils.deleteDirectory(home().resolve("cache").toFile());
        serve();

        post(flow + "/runs?wait=true", Map.of()).json();
        assertThat(shop.sql("SELECT b FROM t")).containsExactly("4.5");
        assertThat(get(flow + "/runs").each("status")).containsExactly("done");
        assertThat(get(flow + "/files/" + swapped.at("/sources/0/file/id")).text())
                .isEqualTo("a\n3\n");

        List<String> kept = new ArrayList<>();
        bucket.list("flows/", file -> kept.add(file.name()));
        assertThat(kept).hasSize(2);
        delete(flow + "?yes=true");
        kept.clear();
        bucket.list("flows/", file -> kept.add(file.name()));
        assertThat(kept).isEmpty();
    }
}
