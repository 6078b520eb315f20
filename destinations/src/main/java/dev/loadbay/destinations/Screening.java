package dev.loadbay.destinations;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Job;
import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Findings;
import dev.loadbay.core.load.Longs;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.table.Constraints;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds with queries the staged rows that the mode skips or the table's rules refuse, and takes them out. It writes to
 * nothing but the staging table, so a check runs it too. What it cannot see is left for {@link RefusalSearch}.
 */
final class Screening {
    private static final String CORRECT = "Correct it in the file.";

    private final Database database;
    private final ImportPlan plan;
    private final Staging staging;
    private final boolean locks;
    private final Job job;
    private final String table;
    private final String remaining;
    private final List<Findings.Refused> refused = new ArrayList<>();
    private long skipped;
    private boolean ended;

    /**
     * @param leaving conditions on {@code t} for stored rows that do not count, because the import removes them
     * @param locks whether the open transaction goes on to write the rows
     */
    Screening(Database database, ImportPlan plan, Staging staging, List<String> leaving, boolean locks, Job job) {
        this.database = database;
        this.plan = plan;
        this.staging = staging;
        this.locks = locks;
        this.job = job;
        table = database.qualified(plan.target().name()) + " AS t";
        remaining = leaving.stream()
                .map(condition -> " AND (" + condition + ") IS NOT TRUE")
                .collect(joining());
    }

    /** Whether the table has a rule to screen for. */
    static boolean isNeeded(ImportPlan plan) {
        Table stored = plan.target().table();
        return !plan.key().isEmpty() || (stored != null && !stored.constraints().isEmpty());
    }

    /** The table's unique keys that the file fills, but for those that matching rows keeps unique. */
    private List<Constraints.Key> otherKeys() {
        Table stored = plan.target().table();
        return stored == null
                ? List.of()
                : stored.constraints().keys().stream()
                        .filter(key -> areComparable(key.columns())
                                && !(plan.matchesRows() && key.columns().containsAll(plan.key())))
                        .toList();
    }

    /** Ends the staging table's rows, unless they have been ended. */
    void endRows() {
        if (ended) {
            return;
        }
        ended = true;
        staging.finish(Stream.concat(plan.key().stream(), otherKeys().stream().flatMap(key -> key.columns().stream()))
                .toList());
    }

    /** Ends the rows, and takes out those that the mode cannot use. */
    void screenMatches() {
        endRows();
        Table stored = plan.target().table();
        if (stored != null && plan.matchesRows()) {
            screenMatches(stored);
        }
    }

    /** Takes out the rows that would break a check, a foreign key or a unique key. */
    void screenRules() {
        Table stored = plan.target().table();
        List<Constraints.Key> keys = otherKeys();
        // A trigger may mend a row before the database judges it.
        boolean judgesRows = stored != null && !stored.constraints().hasTriggers() && !plan.keepsOnEmpty();
        List<Constraints.Reference> references =
                judgesRows ? requireNonNull(stored).constraints().references() : List.of();
        if (judgesRows) {
            requireNonNull(stored).constraints().checks().forEach(check -> screen(check, stored));
        }
        references.stream().filter(key -> !key.isWithinTable()).forEach(this::screen);
        if (stored != null && stored.rowCount() != Table.UNCOUNTED) {
            keys.forEach(this::screenStored);
        }
        job.checkpoint();
        List<List<String>> distinct = Stream.concat(
                        Stream.of(plan.key()), keys.stream().map(Constraints.Key::columns))
                .filter(key -> !key.isEmpty())
                .toList();
        refused.addAll(new Repeats(database, staging).remove(distinct));
        references.stream().filter(Constraints.Reference::isWithinTable).forEach(this::screenOwn);
    }

    Findings findings() {
        return new Findings(refused, 0, skipped, Map.of(), List.of());
    }

    /** A FROM clause for the staged rows that match a stored row, with it. */
    String matched() {
        return staging.from() + " JOIN " + table + " ON " + staging.matches(plan.key()) + remaining;
    }

    /** A FROM clause for the others, which ends in a condition. */
    String unmatched() {
        return staging.from() + " LEFT JOIN " + table + " ON " + staging.matches(plan.key()) + remaining + " WHERE t."
                + Sql.quote(plan.key().getFirst()) + " IS NULL";
    }

    private void screenMatches(Table stored) {
        Policies.Mode mode = plan.options().mode();
        if (mode != Policies.Mode.UPSERT) {
            Longs lines =
                    staging.lines(mode == Policies.Mode.UPDATE ? unmatched() : matched() + " GROUP BY " + Staging.LINE);
            staging.remove(lines);
            skipped = lines.size();
        } else if (plan.lackOfRequired().isPresent()
                && database.sql().number("SELECT count(*) FROM " + unmatched()) > 0) {
            throw plan.lackOfRequired().get();
        }
        if (!mode.updates()) {
            return;
        }
        if (!stored.isUnique(plan.key()) || !plan.target().storage().enforcesKeys()) {
            refuse(
                    plan.key(),
                    "matches several of the table's rows",
                    "Use a key that tells them apart.",
                    matched() + " GROUP BY " + Staging.LINE + " HAVING count(*) > 1");
        }
        database.catalog().referencesTo(stored.name()).forEach(this::screenNamed);
        for (ColumnPlan column : plan.columns()) {
            List<String> name = List.of(column.name());
            if (column.target().filling() == TableColumn.Filling.IDENTITY
                    && !plan.key().contains(column.name())) {
                refuse(
                        name,
                        "differs from the stored row's, and the database numbers that column",
                        "Leave it out with --skip-column.",
                        matched() + " WHERE NOT (" + staging.matches(name) + ")");
            }
            if (column.nullable() && !column.target().nullable() && mode == Policies.Mode.UPSERT) {
                refuse(
                        name,
                        "is empty in a new row, and the column needs a value",
                        CORRECT,
                        unmatched() + " AND s." + Sql.quote(column.name()) + " IS NULL");
            }
        }
    }

    private void screen(Constraints.Check check, Table stored) {
        List<String> named = stored.columns().stream()
                .map(TableColumn::name)
                .filter(name -> Pattern.compile("(?iU)(?<!\\w)" + Pattern.quote(name) + "(?!\\w)")
                        .matcher(check.condition())
                        .find())
                .toList();
        if (areComparable(named) && !named.isEmpty()) {
            refuseIfPossible(
                    named,
                    "violates the check constraint " + check.name() + ": " + Words.shortened(check.condition(), 200),
                    staging.from() + " WHERE NOT (" + check.condition() + ")");
        }
    }

    private void screen(Constraints.Reference reference) {
        List<String> columns = reference.columns();
        if (areComparable(columns)) {
            String parent =
                    "SELECT 1 FROM " + database.qualified(reference.parent()) + " AS t WHERE " + names("t", reference);
            refuseIfPossible(
                    columns,
                    causeOf(reference),
                    staging.from() + " WHERE " + Staging.filled(columns) + " AND NOT EXISTS (" + parent + ")");
        }
    }

    /** The row that is named may be in the file. If that one is refused, so are those that name it. */
    private void screenOwn(Constraints.Reference reference) {
        List<String> columns = reference.columns();
        String from = staging.from() + " LEFT JOIN " + database.qualified(staging.name()) + " AS p ON "
                + names("p", reference) + " WHERE p."
                + Sql.quote(reference.parentColumns().getFirst()) + " IS NULL AND " + Staging.filled(columns)
                + " AND NOT EXISTS (SELECT 1 FROM " + table + " WHERE " + names("t", reference) + remaining + ")";
        for (int found = -1;
                areComparable(columns) && areComparable(reference.parentColumns()) && found < refused.size(); ) {
            found = refused.size();
            refuseIfPossible(columns, causeOf(reference), from);
        }
    }

    private static String names(String parent, Constraints.Reference reference) {
        return IntStream.range(0, reference.columns().size())
                .mapToObj(
                        i -> parent + "." + Sql.quote(reference.parentColumns().get(i)) + " = s."
                                + Sql.quote(reference.columns().get(i)))
                .collect(joining(" AND "));
    }

    private static String causeOf(Constraints.Reference reference) {
        return "violates the foreign key constraint " + reference.name() + ": " + reference.parent() + " has no such "
                + String.join(", ", reference.parentColumns());
    }

    /** An update of a value that other rows name would fail, or change those rows where undo cannot follow. */
    private void screenNamed(Constraints.Reference reference) {
        List<String> changed = reference.parentColumns().stream()
                .filter(Publisher.updatedColumns(plan)::contains)
                .toList();
        if (changed.isEmpty()) {
            return;
        }
        String changing = changed.stream()
                .map(name -> "(" + staging.matches(List.of(name)) + ") IS NOT TRUE"
                        + (plan.keepsOnEmpty() ? " AND " + Staging.filled(List.of(name)) : ""))
                .collect(joining(" OR ", matched() + " WHERE (", ")"));
        String named = changing + " AND (" + Sql.quote("t.", reference.parentColumns()) + ") IN (SELECT "
                + Sql.quote("c.", reference.columns()) + " FROM " + database.qualified(reference.child()) + " AS c"
                + (locks ? database.forShare() : "") + ")";
        if (database.sql().number("SELECT count(*) FROM " + changing + (locks ? database.forChange() : "")) > 0
                && database.countAll("SELECT count(*) FROM " + named) > 0) {
            refuse(
                    changed,
                    "would change a value that rows of " + reference.child() + " refer to",
                    "Change it in the database, or leave it out with --skip-column.",
                    named);
        }
    }

    private void screenStored(Constraints.Key key) {
        String otherRow = plan.updatesRows() ? " AND (" + staging.matches(plan.key()) + ") IS NOT TRUE" : "";
        refuse(
                key.columns(),
                "is a duplicate: the table already has a row with this " + String.join(", ", key.columns())
                        + " (unique key " + key.name() + ")",
                plan.matchesRows()
                        ? CORRECT
                        : "To update such rows, use --mode upsert; to leave them as they are, --mode insert-new.",
                staging.from() + " JOIN " + table + " ON " + staging.matches(key.columns()) + remaining + otherRow
                        + " GROUP BY " + Staging.LINE);
    }

    private boolean areComparable(List<String> columns) {
        return columns.stream()
                .allMatch(name -> staging.has(name)
                        && staging.column(name).target().staging().cast() == null);
    }

    static @Nullable String single(List<String> columns) {
        return columns.size() == 1 ? columns.getFirst() : null;
    }

    private void refuse(List<String> columns, String cause, String remedy, String from) {
        job.checkpoint();
        add(new Findings.Refused(single(columns), cause, remedy, staging.lines(from), Findings.Detail.NONE));
    }

    /** The query may need a privilege that inserting does not, or may fail on a value. Then the insert will tell. */
    private void refuseIfPossible(List<String> columns, String cause, String from) {
        job.checkpoint();
        Savepoint.attempt(database, () -> staging.lines(from), _ -> true)
                .value()
                .ifPresent(lines ->
                        add(new Findings.Refused(single(columns), cause, CORRECT, lines, Findings.Detail.NONE)));
    }

    private void add(Findings.Refused rows) {
        if (rows.lines().size() > 0) {
            refused.add(rows);
            staging.remove(rows.lines());
        }
    }
}
