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
        Path root = Path.of(arguments[0]);
        Path data = Path.of(arguments[1]).toAbsolutePath();
        int rounds = Integer.parseInt(arguments[2]);
        if (words.equals(List.of("chart"))) {
            Chart.draw(root.resolve("docs"));
        } else if (words.size() == 1 && Tour.PARTS.contains(words.getFirst())) {
            new Tour(root, data, rounds).run(words.getFirst(), System.out);
        } else {
            race(new Races(root, data).all(), words, rounds);
        }
    }

    private static void race(Map<String, Races.Entry> races, List<String> words, int usualRounds) throws IOException {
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
            int rounds = name.startsWith("memory") ? 1 : usualRounds * (name.endsWith("small") ? 5 : 1);
            requireNonNull(races.get(name)).setUp().run(name, rounds, System.out);
        }
    }
}
