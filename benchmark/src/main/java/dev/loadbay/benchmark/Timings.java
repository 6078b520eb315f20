package dev.loadbay.benchmark;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Times under a row's and a column's name, printed as a Markdown table of medians. */
final class Timings {
    /** Gives what a command printed. */
    interface Work {
        String run() throws IOException;
    }

    private final Map<String, Map<String, List<Double>>> rows = new LinkedHashMap<>();

    String time(String row, String column, Work work) throws IOException {
        long start = System.nanoTime();
        String printed = work.run();
        rows.computeIfAbsent(row, _ -> new LinkedHashMap<>())
                .computeIfAbsent(column, _ -> new ArrayList<>())
                .add((System.nanoTime() - start) / 1e9);
        return printed;
    }

    static double median(List<Double> seconds) {
        List<Double> sorted = seconds.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    void print(String title, PrintStream out) {
        List<String> columns = rows.values().stream()
                .flatMap(row -> row.keySet().stream())
                .distinct()
                .toList();
        out.println("\n| " + title + " | " + String.join(" | ", columns) + " |\n|---|" + "--:|".repeat(columns.size()));
        rows.forEach((name, row) -> out.println(columns.stream()
                .map(row::get)
                .map(seconds -> seconds == null ? "" : String.format(Locale.ROOT, "%.2f", median(seconds)))
                .collect(joining(" | ", "| " + name + " | ", " |"))));
    }
}
