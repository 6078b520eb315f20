package dev.loadbay.formats.json;

import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Limits;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Collects a file's keys in the order of their first appearance. */
final class KeyCensus implements Reading.Learner {
    private final Options options;
    private final Map<List<String>, Key.Use> uses = new LinkedHashMap<>();
    private final Set<List<String>> parents = new HashSet<>();
    private int columnCount;

    KeyCensus(Options options) {
        this.options = options;
    }

    @Override
    public void learn(List<String> path, Key.Use use) {
        columnCount -= isColumn(path) ? 1 : 0;
        uses.merge(path, use, (earlier, later) -> earlier == Key.Use.VALUE ? earlier : later);
        columnCount += isColumn(path) ? 1 : 0;
        for (int length = path.size() - 1; length > 0 && parents.add(path.subList(0, length)); length--) {
            columnCount -= uses.get(path.subList(0, length)) == Key.Use.NULL ? 1 : 0;
        }
        Limits.checkColumns(columnCount, options);
    }

    /** A flattened object that is sometimes null needs no column of its own. */
    private boolean isColumn(List<String> path) {
        Key.Use use = uses.get(path);
        return use == Key.Use.VALUE || (use == Key.Use.NULL && !parents.contains(path));
    }

    boolean isEmpty() {
        return uses.isEmpty();
    }

    List<List<String>> columns() {
        return uses.keySet().stream().filter(this::isColumn).toList();
    }
}
