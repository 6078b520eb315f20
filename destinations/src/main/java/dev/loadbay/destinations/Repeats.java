package dev.loadbay.destinations;

import dev.loadbay.core.Sql;
import dev.loadbay.core.load.Findings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Finds the staged rows that repeat an earlier row's key. The database compares, because only it knows the collations. */
record Repeats(Database database, Staging staging) {
    /** After this many rounds, a row may be refused for repeating one that is refused too. */
    private static final int MOST_ROUNDS = 20;

    /** Rows, by line, and for each the first line with the same key. */
    private record Found(List<String> key, long[] lines, long[] firsts) {
        boolean has(long line) {
            return Arrays.binarySearch(lines, line) >= 0;
        }
    }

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
                int[] sure = IntStream.range(0, found.lines().length)
                        .filter(i -> taken.stream().noneMatch(other -> other.has(found.lines()[i])))
                        .filter(i -> last || all.stream().noneMatch(other -> other.has(found.firsts()[i])))
                        .toArray();
                waiting |= !last && sure.length < found.lines().length;
                taken.add(new Found(
                        found.key(),
                        Arrays.stream(sure).mapToLong(i -> found.lines()[i]).toArray(),
                        Arrays.stream(sure).mapToLong(i -> found.firsts()[i]).toArray()));
            }
            for (Found found :
                    taken.stream().filter(found -> found.lines().length > 0).toList()) {
                staging.remove(found.lines());
                refused.add(new Findings.Refused(
                        Screening.single(found.key()),
                        "is a duplicate: the file repeats the key " + String.join(", ", found.key()),
                        "Keep one of the two.",
                        found.lines(),
                        (index, place) -> " of " + place.apply(found.firsts()[index])));
            }
        }
        return refused;
    }

    private Found find(List<String> key) {
        LongStream.Builder lines = LongStream.builder();
        LongStream.Builder firsts = LongStream.builder();
        database.sql()
                .forEach(
                        "SELECT line, earliest FROM (SELECT " + Staging.LINE + " AS line, min(" + Staging.LINE
                                + ") OVER (PARTITION BY " + Sql.quote("s.", key) + ") AS earliest FROM "
                                + staging.from() + " WHERE " + Staging.filled(key)
                                + ") AS r WHERE line > earliest ORDER BY 1",
                        row -> new long[] {row.getLong(1), row.getLong(2)},
                        pair -> {
                            lines.add(pair[0]);
                            firsts.add(pair[1]);
                        });
        return new Found(key, lines.build().toArray(), firsts.build().toArray());
    }
}
