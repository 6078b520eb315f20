package dev.loadbay.workspace.erasure;

import static java.util.stream.Collectors.toSet;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.table.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which of the history's imports an erasure covers. */
record Selection(List<ImportSummary> history) {
    /**
     * An import, with all that has its values for the same table: other tries of its file, the import that it retries,
     * and the retries of these.
     */
    List<ImportSummary> around(String id) {
        ImportSummary named = history.stream()
                .filter(past -> past.id().equals(id))
                .findFirst()
                .orElseThrow();
        List<ImportSummary> family = history.stream()
                .filter(past -> past.first().equals(named.first()))
                .toList();
        FileSet files = new FileSet(family.stream().map(ImportSummary::file));
        Stream<ImportSummary> tries = history.stream()
                .filter(past -> past.table() == null
                        || (past.database().equals(named.database()) && Objects.equals(past.table(), named.table())))
                .filter(past -> files.includes(past.file()));
        return withRetries(Stream.concat(family.stream(), tries));
    }

    /** The imports into these tables, and those that were refused on their way there. */
    List<ImportSummary> into(String database, List<TableName> tables) {
        Set<String> names = tables.stream().map(TableName::toString).collect(toSet());
        List<ImportSummary> arrived = history.stream()
                .filter(past -> past.database().equals(database))
                .filter(past -> past.table() != null
                        ? names.contains(past.table())
                        : tables.stream().anyMatch(table -> isAimedAt(past, table)))
                .toList();
        FileSet files = new FileSet(arrived.stream().map(ImportSummary::file));
        return withRetries(Stream.concat(
                arrived.stream(),
                history.stream().filter(past -> past.table() == null && files.includes(past.file()))));
    }

    /**
     * The other imports whose files have rows of these: their saved rejects, and the later files of the same name that
     * had grown, or were refused for repeating rows. Such a series ends with the next file that is loaded whole.
     */
    List<ImportSummary> repeating(Set<String> ids) {
        record Series(String database, @Nullable String table, String file) {}
        Set<Series> open = new HashSet<>();
        List<ImportSummary> found = new ArrayList<>();
        for (ImportSummary past : history) {
            Series series =
                    new Series(past.database(), past.table(), past.file().name());
            boolean isRetry = !past.first().equals(past.id());
            if (ids.contains(past.id())) {
                open.add(series);
            } else if (past.rejectsOf() != null
                    ? ids.contains(past.rejectsOf())
                    : past.repeatsEarlier() && open.contains(series)) {
                found.add(past);
            } else if (past.status().isLoaded() && !isRetry) {
                open.remove(series);
            }
        }
        return found;
    }

    private static boolean isAimedAt(ImportSummary past, TableName table) {
        return table.toString().equalsIgnoreCase(past.askedTable())
                || table.name().equalsIgnoreCase(past.askedTable());
    }

    private List<ImportSummary> withRetries(Stream<ImportSummary> imports) {
        Set<String> firsts = imports.map(ImportSummary::first).collect(toSet());
        return history.stream().filter(past -> firsts.contains(past.first())).toList();
    }

    /** The table that a name means, and the dropped ones whose names differ from its own only in case. The history is one database's. */
    List<TableName> tablesNamed(String name, DatabaseCopies copies) {
        TableName typed =
                TableName.parse(name, copies.ask(Destination::defaultSchema).orElse(""));
        List<TableName> known = history.stream()
                .map(ImportSummary::table)
                .filter(Objects::nonNull)
                .distinct()
                .map(table -> TableName.parse(table, ""))
                .filter(table -> table.name().equalsIgnoreCase(typed.name())
                        && (typed.schema().isEmpty() || table.schema().equalsIgnoreCase(typed.schema())))
                .toList();
        if (typed.schema().isEmpty()
                && known.stream().map(TableName::schema).distinct().count() > 1) {
            throw new Refusal(
                    Code.USAGE,
                    "The history has a table " + Words.quoted(name) + " in several schemas. Name its schema too.");
        }
        TableName stored = copies.ask(open -> open.resolve(typed)).orElse(typed);
        Set<TableName> tables =
                new LinkedHashSet<>(typed.schema().isEmpty() && !known.isEmpty() ? List.of() : List.of(stored));
        known.stream()
                .filter(table -> !copies.has(table)
                        || copies.ask(open -> open.resolve(table).equals(stored))
                                .orElse(true))
                .forEach(tables::add);
        return List.copyOf(tables);
    }
}
