package dev.loadbay.destinations;

import dev.loadbay.core.Sql;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.table.TableColumn;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Moves staged rows into the table, a run of lines at a time. */
final class Publisher {
    /** The SQL state of rows that went missing without an error. */
    static final String DROPPED = "LB001";

    private final Database database;
    private final ImportPlan plan;
    private final Staging staging;
    private final Screening screening;
    private final UndoRecorder recorder;
    private final Map<String, String> updates = new LinkedHashMap<>();
    private final Map<String, String> inserts = new LinkedHashMap<>();
    private final boolean mayInsert;
    private long inserted;
    private long updated;

    Publisher(
            Database database,
            ImportPlan plan,
            Staging staging,
            Screening screening,
            UndoRecorder recorder,
            List<Database.Constant> constants) {
        this.database = database;
        this.plan = plan;
        this.staging = staging;
        this.screening = screening;
        this.recorder = recorder;
        mayInsert = plan.options().mode() != Policies.Mode.UPDATE
                && plan.lackOfRequired().isEmpty();
        plan.names().forEach(name -> inserts.put(name, staging.value(name)));
        updatedColumns(plan)
                .forEach(name -> updates.put(
                        name,
                        plan.keepsOnEmpty()
                                ? "coalesce(" + staging.value(name) + ", t." + Sql.quote(name) + ")"
                                : staging.value(name)));
        for (Database.Constant constant : constants) {
            inserts.put(constant.name(), database.literal(constant));
            updates.put(constant.name(), database.literal(constant));
        }
    }

    static List<String> updatedColumns(ImportPlan plan) {
        return plan.columns().stream()
                .filter(column -> !plan.key().contains(column.name())
                        && column.target().filling() != TableColumn.Filling.IDENTITY)
                .map(ColumnPlan::name)
                .toList();
    }

    long inserted() {
        return inserted;
    }

    long updated() {
        return updated;
    }

    /** Publishes the {@code count} rows that meet a condition on {@code s}, or none. Then it gives the database's reason. */
    Optional<String> attempt(String condition, long count) {
        Savepoint<Long> updates = Savepoint.attempt(
                database,
                () -> publish(condition, count),
                failure -> DROPPED.equals(failure.getSQLState()) || database.blamesRows(failure));
        updates.value().ifPresent(rows -> {
            updated += rows;
            inserted += count - rows;
        });
        return updates.value().isPresent() ? Optional.empty() : Optional.of(updates.refusal());
    }

    /** Gives the number of rows that it updated. */
    long publish(String condition, long count) {
        Sql sql = database.sql();
        long changed = 0;
        if (plan.updatesRows()) {
            String matched = screening.matched() + " WHERE " + condition;
            recorder.keep(UndoData.Kept.UPDATED, matched);
            changed = updates.isEmpty()
                    ? sql.number("SELECT count(*) FROM " + matched)
                    : database.update(
                            plan.target().name(),
                            staging.name(),
                            updates,
                            staging.matches(plan.key()) + " AND " + condition);
        }
        long added = 0;
        if (mayInsert && (changed < count || count == 0)) {
            String from = (changed > 0 ? screening.unmatched() + " AND " : staging.from() + " WHERE ") + condition;
            recorder.keepKeys(staging, from);
            added = sql.execute(database.insertInto(plan.target().name(), inserts.keySet()) + "SELECT "
                    + String.join(", ", inserts.values()) + " FROM " + from + " ORDER BY " + Staging.LINE);
        }
        if (changed + added != count) {
            throw Sql.refusal(new SQLException("a trigger or a rule dropped it without an error", DROPPED));
        }
        return changed;
    }
}
