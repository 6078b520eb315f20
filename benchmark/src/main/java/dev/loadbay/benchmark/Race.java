package dev.loadbay.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Loadbay and its peers on one file.
 *
 * @param proof fails unless all of them gave the same result
 */
record Race(Path input, Contender loadbay, List<Contender> peers, Proof proof) {
    /** Runs after the last round, while each contender's folder holds what it made. */
    interface Proof {
        void check() throws IOException;
    }

    /** Runs everyone in turn, so that a slow spell of the machine falls on all, and prints a table row for each peer. */
    void run(String work, int rounds, PrintStream out) throws IOException {
        List<Contender> all = Stream.concat(Stream.of(loadbay), peers.stream()).toList();
        try (InputStream warm = Files.newInputStream(input)) {
            warm.transferTo(OutputStream.nullOutputStream());
        }
        for (int round = 0; round < rounds; round++) {
            for (Contender contender : all) {
                contender.run();
            }
        }
        proof.check();
        String ours = String.format(
                Locale.ROOT,
                "| `%s` | %s | %.2f s | %d MB |",
                work,
                input.getFileName(),
                loadbay.medianSeconds(),
                loadbay.peakMegabytes());
        for (Contender peer : peers) {
            out.printf(
                    Locale.ROOT,
                    "%s %s | %.2f s | %.2fx |%n",
                    ours,
                    peer.name,
                    peer.medianSeconds(),
                    peer.medianSeconds() / loadbay.medianSeconds());
        }
        if (peers.isEmpty()) {
            out.println(ours + " | | |");
        }
        for (Contender contender : all) {
            contender.clear();
        }
    }

    static void same(String ours, String theirs) {
        if (!ours.equals(theirs)) {
            throw new IllegalStateException("The results differ. Loadbay: " + ours + ". Peer: " + theirs + ".");
        }
    }
}
