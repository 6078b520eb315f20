package dev.loadbay.app;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a table of the columns id and n must hold after any steps, and which rejects must be left. A step gives false if it must be refused. */
final class TableModel {
    /** A row of a file. It is bad if {@code n} is no number. */
    record Line(int number, int id, String n) {}

    /** A row of the table. */
    record Row(int id, String n, Import owner) {}

    static final class Reject {
        Line line;
        boolean isHeld;
        boolean isFixed;
        boolean isDiscarded;
        Import loadedBy;

        boolean isOpen() {
            return !isDiscarded && loadedBy == null;
        }
    }

    static final class Import {
        final String mode;
        final List<Row> written = new ArrayList<>();
        final List<Row> displaced = new ArrayList<>();
        final List<Import> replaced = new ArrayList<>();
        final List<Import> retries = new ArrayList<>();
        final SortedMap<Integer, Reject> rejects = new TreeMap<>();
        String id;
        Import retryOf;
        boolean hasUpdated;
        boolean isLive = true;
        boolean isUndone;

        Import(String mode) {
            this.mode = mode;
        }

        List<Reject> openRejects() {
            return rejects.values().stream().filter(Reject::isOpen).toList();
        }

        /** Newest first. */
        List<Import> withRetries() {
            return Stream.concat(retries.reversed().stream().filter(retry -> !retry.isUndone), Stream.of(this))
                    .toList();
        }
    }

    /** A row of a saved rejects file. {@code held} is the row as it was saved, if it then repeated a key. */
    record Saved(Line line, Line held) {}

    /** The table's rows after a file's, and by each bad row whether it repeats a key. */
    private record Attempt(List<Row> rows, Map<Line, Boolean> failed) {}

    final boolean hasKey;
    final List<Import> imports = new ArrayList<>();
    List<Row> rows = List.of();

    TableModel(boolean hasKey) {
        this.hasKey = hasKey;
    }

    /** {@code superseded} may be null. */
    boolean load(String mode, List<Line> file, Import superseded) {
        Import next = new Import(mode);
        List<Row> staying = new ArrayList<>(rows);
        if (mode.equals("replace")) {
            imports.stream().filter(earlier -> earlier.isLive).forEach(next.replaced::add);
            next.displaced.addAll(rows);
        } else if (superseded != null) {
            for (Import earlier : superseded.withRetries()) {
                if (!earlier.isLive || earlier.hasUpdated || !rows.containsAll(earlier.written)) {
                    return false;
                }
                next.replaced.add(earlier);
                next.displaced.addAll(earlier.written);
            }
        }
        staying.removeAll(next.displaced);
        Attempt attempt = attempt(next, staying, file);
        attempt.failed().forEach((line, repeats) -> {
            Reject reject = new Reject();
            reject.line = line;
            reject.isHeld = repeats;
            next.rejects.put(line.number(), reject);
        });
        return commit(next, attempt);
    }

    private Attempt attempt(Import next, List<Row> before, List<Line> file) {
        List<Row> after = new ArrayList<>(before);
        Map<Line, Boolean> failed = new HashMap<>();
        Set<Integer> seen = new HashSet<>();
        for (Line line : file) {
            Row match = before.stream()
                    .filter(row -> hasKey && row.id() == line.id())
                    .findFirst()
                    .orElse(null);
            if (!line.n().matches("\\d+") || (match != null && !next.mode.equals("upsert"))) {
                failed.put(line, false);
            } else if (hasKey && !seen.add(line.id())) {
                failed.put(line, true);
            } else {
                if (match != null) {
                    after.remove(match);
                    next.displaced.add(match);
                    next.hasUpdated = true;
                }
                next.written.add(new Row(line.id(), line.n(), next));
            }
        }
        after.addAll(next.written);
        return new Attempt(after, failed);
    }

    private boolean commit(Import next, Attempt attempt) {
        if (next.written.isEmpty()) {
            return false;
        }
        rows = attempt.rows();
        next.replaced.forEach(earlier -> earlier.isLive = false);
        imports.add(next);
        return true;
    }

    boolean retry(Import first) {
        return retry(
                first,
                first.openRejects().stream()
                        .filter(reject -> !reject.isHeld)
                        .map(reject -> reject.line)
                        .toList(),
                true,
                _ -> true);
    }

    boolean importSaved(Import first, List<Saved> file, boolean skipsBadRows) {
        List<Line> tried = file.stream()
                .filter(saved -> {
                    Reject stored = first.rejects.get(saved.line().number());
                    boolean isUnedited = saved.line().equals(saved.held())
                            || (stored.isHeld && saved.line().equals(stored.line));
                    return stored.isOpen() && !isUnedited;
                })
                .map(Saved::line)
                .toList();
        // A bad value in the file does not take the place of one that was typed since.
        return retry(first, tried, skipsBadRows, stored -> !stored.isFixed);
    }

    private boolean retry(Import first, List<Line> tried, boolean skipsBadRows, Predicate<Reject> givesWay) {
        Import next = new Import(first.mode.equals("upsert") ? "upsert" : "append");
        Attempt attempt = attempt(next, rows, tried);
        if (!first.isLive || (!skipsBadRows && !attempt.failed().isEmpty())) {
            return false;
        }
        for (Line line : tried) {
            Reject stored = first.rejects.get(line.number());
            Boolean repeats = attempt.failed().get(line);
            if (repeats == null) {
                stored.loadedBy = next;
            } else if (repeats || givesWay.test(stored)) {
                stored.line = line;
                stored.isHeld = repeats;
                stored.isFixed = false;
            }
        }
        if (!commit(next, attempt)) {
            return false;
        }
        next.retryOf = first;
        first.retries.add(next);
        return true;
    }

    boolean undo(Import chosen) {
        List<Import> leaving = chosen.withRetries();
        List<Row> after = new ArrayList<>(rows);
        for (Import one : leaving) {
            if (!one.isLive || !after.containsAll(one.written)) {
                return false;
            }
            after.removeAll(one.written);
            after.addAll(one.displaced);
            if (hasKey && after.stream().map(Row::id).distinct().count() < after.size()) {
                return false;
            }
        }
        rows = after;
        for (Import one : leaving) {
            one.isLive = false;
            one.isUndone = true;
            one.replaced.forEach(earlier -> earlier.isLive = true);
            if (one.retryOf != null) {
                one.retryOf.rejects.values().stream()
                        .filter(reject -> one.equals(reject.loadedBy))
                        .forEach(reject -> reject.loadedBy = null);
            }
        }
        return true;
    }

    void drop() {
        rows = List.of();
        imports.forEach(earlier -> earlier.isLive = false);
    }
}
