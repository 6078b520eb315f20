package dev.loadbay.destinations;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Job;
import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Findings;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.load.RowCounts;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The load of a check: it stages and screens the rows, counts the matches, and rolls back. Between {@link #screen} and
 * {@link #close}, the rows that passed can be read from {@link #rows}.
 */
public final class Rehearsal implements Load {
    /** The line of a row of {@link #rows}. */
    public static final String LINE = Staging.LINE;

    private final Database database;
    private final ImportPlan plan;
    private final Staging staging;
    private final Screening screening;
    private final Watchdog watchdog;
    private boolean closed;

    /** {@code leaving} is as {@link Screening} takes it. */
    public Rehearsal(Database database, ImportPlan plan, List<String> leaving, Job job) {
        this.database = database;
        this.plan = plan;
        database.begin();
        try {
            staging = new Staging(database, plan);
        } catch (RuntimeException failure) {
            database.rollBack();
            throw failure;
        }
        screening = new Screening(database, plan, staging, leaving, false, job);
        watchdog = new Watchdog(database, job);
    }

    /** A load that takes any rows, and says why it has not looked at them. */
    static Load blind(String note) {
        return new Load() {
            @Override
            public Writer newWriter() {
                return DISCARDING.newWriter();
            }

            @Override
            public Findings screen() {
                return new Findings(List.of(), 0, 0, Map.of(), List.of(note));
            }

            @Override
            public void commit(RowCounts counts) {}

            @Override
            public void close() {}
        };
    }

    @Override
    public Writer newWriter() {
        return staging.newWriter();
    }

    /** The staged rows, as {@code s}, for a FROM clause. */
    public String rows() {
        return staging.from();
    }

    /** The condition that a staged row has the key of a row of {@code t}. */
    public String matches() {
        return staging.matches(plan.key());
    }

    /** Frees the connection for other statements before {@link #screen}. */
    public void endRows() {
        screening.endRows();
    }

    @Override
    public Findings screen() {
        screening.screenMatches();
        screening.screenRules();
        Findings screened = screening.findings();
        List<String> notes = new ArrayList<>();
        Table table = plan.target().table();
        if (table != null && table.constraints().hasTriggers()) {
            notes.add(
                    "The table has triggers, which a check does not run. The import may find more rows that the database refuses.");
        }
        if (!plan.updatesRows()) {
            return new Findings(screened.refused(), 0, screened.skipped(), Map.of(), notes);
        }
        List<String> columns = withEmptyCells(Publisher.updatedColumns(plan).stream()
                .filter(name -> !plan.keepsOnEmpty() && !staging.column(name).isNew())
                .toList());
        String counts = columns.stream()
                .map(name -> ", count(CASE WHEN s." + Sql.quote(name) + " IS NULL AND t." + Sql.quote(name)
                        + " IS NOT NULL THEN 1 END)")
                .collect(joining());
        return database.sql()
                .first("SELECT count(*)" + counts + " FROM " + screening.matched(), row -> {
                    Map<String, Long> blanked = new LinkedHashMap<>();
                    for (int i = 0; i < columns.size(); i++) {
                        long count = row.getLong(i + 2);
                        if (count > 0) {
                            blanked.put(columns.get(i), count);
                            notes.add("Empty cells would blank " + Words.count(count, "stored value") + " of "
                                    + columns.get(i) + ". To keep them, use --empty-cells keep.");
                        }
                    }
                    return new Findings(screened.refused(), row.getLong(1), screened.skipped(), blanked, notes);
                })
                .orElseThrow();
    }

    /** Only these can blank a value. A join would hold the others' values in memory for nothing. */
    private List<String> withEmptyCells(List<String> columns) {
        String counts = columns.stream()
                .map(name -> ", count(s." + Sql.quote(name) + ")")
                .collect(joining());
        return database.sql()
                .first("SELECT count(*)" + counts + " FROM " + staging.from(), row -> {
                    List<String> found = new ArrayList<>();
                    for (int i = 0; i < columns.size(); i++) {
                        if (row.getLong(i + 2) < row.getLong(1)) {
                            found.add(columns.get(i));
                        }
                    }
                    return found;
                })
                .orElseThrow();
    }

    @Override
    public void commit(RowCounts counts) {}

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            watchdog.close();
            staging.close();
            database.rollBack();
        }
    }
}
