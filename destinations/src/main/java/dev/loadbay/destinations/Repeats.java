package dev.loadbay.destinations;

import dev.loadbay.core.Sql;
import dev.loadbay.core.load.Findings;
import dev.loadbay.core.load.Longs;
import java.util.ArrayList;
import java.util.List;

/** Finds the staged rows that repeat an earlier row's key. The database compares, because only it knows the collations. */
record Repeats(Database database, Staging staging) {
    /** After this many rounds, a row may be refused for repeating one that is refused too. */
    private static final int MOST_ROUNDS = 20;

    /** Rows, by line, and for each the first line with the same key. */
    private record Found(List<String> key, Longs lines, Longs firsts) {}

    /** A row whose first is itself a repeat under another key waits for the next round, in which it may be the first. */
    List<Findings.Refused> remove(List<List<String>> keys) {
        List<Findings.Refused> refused = new ArrayList<>();
        boolean waiting = true;
        for (int round = 1; waiting; round++) {
            List<Found> all = keys.stream().map(this::find).toList();
            List<Found> taken = new ArrayList<>();
            boolean last = round == MOST_ROUNDS;
            waiting = false;
            for (Found found : all) {
                Longs.Builder lines = new Longs.Builder();
                Longs.Builder firsts = new Longs.Builder();
                for (long i = 0; i < found.lines().size(); i++) {
                    long line = found.lines().get(i);
                    long first = found.firsts().get(i);
                    if (!anyHas(taken, line) && (last || !anyHas(all, first))) {
                        lines.add(line);
                        firsts.add(first);
                    }
                }
                waiting |= !last && lines.size() < found.lines().size();
                taken.add(new Found(found.key(), lines.build(), firsts.build()));
            }
            for (Found found :
                    taken.stream().filter(found -> found.lines().size() > 0).toList()) {
                staging.remove(found.lines());
                refused.add(new Findings.Refused(
                        Screening.single(found.key()),
                        Findings.REPEATED_KEY + String.join(", ", found.key()),
                        "Keep one of the two.",
                        found.lines(),
                        (index, place) -> " of " + place.apply(found.firsts().get(index))));
            }
        }
        return refused;
    }

    private static boolean anyHas(List<Found> founds, long line) {
        return founds.stream().anyMatch(found -> found.lines().contains(line));
    }

    private Found find(List<String> key) {
        Longs.Builder lines = new Longs.Builder();
        Longs.Builder firsts = new Longs.Builder();
        database.sql()
                .forEachOfMany(
                        "SELECT line, earliest FROM (SELECT " + Staging.LINE + " AS line, min(" + Staging.LINE
                                + ") OVER (PARTITION BY " + Sql.quote("s.", key) + ") AS earliest FROM "
                                + staging.from() + " WHERE " + Staging.filled(key)
                                + ") AS r WHERE line > earliest ORDER BY 1",
                        row -> new long[] {row.getLong(1), row.getLong(2)},
                        pair -> {
                            lines.add(pair[0]);
                            firsts.add(pair[1]);
                        });
        return new Found(key, lines.build(), firsts.build());
    }
}
