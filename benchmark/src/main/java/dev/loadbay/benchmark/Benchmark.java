package dev.loadbay.benchmark;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the chosen races and prints a Markdown table. See scripts/benchmark. */
public final class Benchmark {
    private Benchmark() {}

    /** Takes the project's root, a folder for the inputs, the number of rounds, and words that pick races. */
    public static void main(String[] arguments) throws IOException {
        List<String> words = List.of(arguments).subList(3, arguments.length);
        Map<String, Races.Entry> races =
                new Races(Path.of(arguments[0]), Path.of(arguments[1]).toAbsolutePath()).all();
        List<String> chosen = races.keySet().stream()
                .filter(name -> words.isEmpty()
                        ? !name.startsWith("memory")
                        : words.contains(name) || Stream.of(name.split(" ")).anyMatch(words::contains))
                .toList();
        if (chosen.isEmpty()) {
            System.err.println("The races are: " + String.join(", ", races.keySet()));
            System.exit(2);
        }
        System.out.println(
                "| Work | Input | Loadbay | Peak memory | Peer | Its time | Ratio |\n|---|---|--:|--:|---|--:|--:|");
        for (String name : chosen) {
            int rounds =
                    name.startsWith("memory") ? 1 : Integer.parseInt(arguments[2]) * (name.endsWith("small") ? 5 : 1);
            requireNonNull(races.get(name)).setUp().run(name, rounds, System.out);
        }
    }
}
