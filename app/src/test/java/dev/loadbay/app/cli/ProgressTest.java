package dev.loadbay.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProgressTest {
    @Test
    void drawsABarOnATerminalAndWipesIt() throws InterruptedException {
        ByteArrayOutputStream screen = new ByteArrayOutputStream();
        PrintStream stream = new PrintStream(screen, true, UTF_8);
        Terminal terminal =
                new Terminal(InputStream.nullInputStream(), stream, stream, true, true, Map.of(), () -> false);
        Progress progress = new Progress(terminal, "orders.csv");
        for (int tries = 0; tries < 200 && !screen.toString(UTF_8).contains("50%"); tries++) {
            progress.progress(0.5);
            Thread.sleep(50);
        }
        progress.clear();
        assertThat(screen.toString(UTF_8)).contains("orders.csv", "50%", "█").endsWith(" \r");
    }
}
