package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.app.cli.Cli;
import dev.loadbay.app.cli.ForcedEnd;
import dev.loadbay.app.cli.Terminal;
import dev.loadbay.core.Background;
import dev.loadbay.core.Job;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** The command line's process: its streams, Ctrl-C and its exit status. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        // Setting up this class takes 20 ms, which nearly every command would otherwise wait for.
        var _ = Background.supply("prepare", () -> BigDecimal.ONE);
        PrintStream out = new PrintStream(
                new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16), false, UTF_8);
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        FileChannel in = new FileInputStream(FileDescriptor.in).getChannel();
        AtomicBoolean cancelled = new AtomicBoolean();
        // Java cannot tell which of its streams are terminals, so the launcher says, except on Windows.
        String terminals =
                Objects.requireNonNullElseGet(System.getProperty("loadbay.terminals"), Main::terminalsByConsole);
        Terminal terminal = new Terminal(
                Channels.newInputStream(in),
                out,
                err,
                terminals.contains("0"),
                terminals.contains("2"),
                System.getenv(),
                cancelled::get);
        CompletableFuture<Integer> status = new CompletableFuture<>();
        ForcedEnd forcedEnd = new ForcedEnd(terminal, List.of(arguments), status);
        Thread onSignal = new Thread(() -> {
            Job.noteProcessEnding();
            cancelled.set(true);
            var _ = Background.run("wake", () -> wake(in));
            forcedEnd.afterSignal();
        });
        Runtime.getRuntime().addShutdownHook(onSignal);
        var _ = Background.run("time-limit", forcedEnd::afterTimeLimit);
        status.complete(new Cli(terminal, BuiltIn.ADAPTERS).run(List.of(arguments)));
        try {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        } catch (IllegalStateException _) {
            // A signal has come, and its hook ends the process.
        }
        // Returning is quicker than System.exit, which first sets up a logger.
        if (status.join() != 0) {
            System.exit(status.join());
        }
    }

    @SuppressWarnings("SystemConsoleNull") // Since Java 25, there is again no console without a terminal.
    private static String terminalsByConsole() {
        return System.console() == null ? "" : "02";
    }

    /** Ends a read that waits for standard input. */
    private static void wake(FileChannel in) {
        try {
            in.close();
        } catch (IOException _) {
            // The time limit ends the process all the same.
        }
    }
}
