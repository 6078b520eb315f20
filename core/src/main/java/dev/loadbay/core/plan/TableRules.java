package dev.loadbay.core.plan;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Allowance;
import dev.loadbay.core.option.ForColumn;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableMemory;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules that a table can set for the files that go into it. */
public final class TableRules {
    private TableRules() {}

    public static void checkMayRemoveRows(Table table, String action) {
        if (table.memory().recipe().has(Option.APPEND_ONLY)) {
            throw new Refusal(
                    Code.APPEND_ONLY, "The table " + table.name() + " is append-only, so it allows no " + action + ".");
        }
    }

    /** Checks the file's headers, and gives those that later files must have. */
    static @Nullable List<String> strictHeaders(Layout layout, TableMemory memory, Options chosen) {
        List<String> headers = new ArrayList<>(
                layout.columns().stream().map(SourceColumn::header).toList());
        while (layout.hasHeader() && !headers.isEmpty() && headers.getLast().isEmpty()) {
            headers.removeLast();
        }
        List<String> expected = chosen.has(Option.NO_STRICT_HEADERS) ? null : memory.strictHeaders();
        if (expected != null && !expected.equals(headers)) {
            throw new Refusal(
                    Code.STRICT_HEADERS,
                    "The table has strict headers, and this file's differ. " + differences(expected, headers)
                            + " Correct the file, or lift the rule with --no-strict-headers.");
        }
        return chosen.has(Option.STRICT_HEADERS) ? headers : expected;
    }

    private static String differences(List<String> expected, List<String> headers) {
        List<String> missing = new ArrayList<>(expected);
        List<String> extra = new ArrayList<>(headers);
        extra.removeIf(missing::remove);
        if (missing.isEmpty() && extra.isEmpty()) {
            return "Their order must be " + Words.quotedList(expected) + ".";
        }
        return ((missing.isEmpty() ? "" : "Missing: " + Words.quotedList(missing) + ". ")
                        + (extra.isEmpty() ? "" : "Not expected: " + Words.quotedList(extra) + "."))
                .strip();
    }

    /** {@code nulls} gives, for each of the plan's columns, the NULLs among the {@code rowCount} rows to be stored. */
    public static void checkNullLimits(ImportPlan plan, long[] nulls, long rowCount) {
        List<ForColumn<Allowance>> limits = plan.options().all(Option.NULL_LIMIT);
        if (limits.isEmpty()) {
            return;
        }
        for (int i = 0; i < nulls.length; i++) {
            ColumnPlan column = plan.columns().get(i);
            checkNullLimit(limits, column.name(), column.source(), nulls[i], rowCount);
        }
        for (TableColumn column : plan.unfilled()) {
            if (column.filling() == TableColumn.Filling.NULL && !plan.updatesRows()) {
                checkNullLimit(limits, column.name(), column.name(), rowCount, rowCount);
            }
        }
    }

    private static void checkNullLimit(
            List<ForColumn<Allowance>> limits, String name, String header, long nulls, long rowCount) {
        Set<String> spellings = new HashSet<>(List.of(Names.essence(name), Names.essence(header)));
        Allowance limit = ForColumn.find(limits, reference -> spellings.contains(Names.essence(reference)))
                .orElse(null);
        if (limit != null && limit.isExceededBy(nulls, rowCount)) {
            throw new Refusal(
                    Code.NULL_LIMIT,
                    String.format(
                            Locale.ROOT,
                            "The column %s would be NULL in %s of %s (%.1f%%), which is above the null limit of %s. Fill it in, or change the rule with --null-limit.",
                            name,
                            Words.number(nulls),
                            Words.count(rowCount, "row"),
                            100.0 * nulls / rowCount,
                            limit));
        }
    }
}
