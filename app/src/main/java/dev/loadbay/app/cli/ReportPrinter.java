package dev.loadbay.app.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.RowCounts;
import dev.loadbay.core.plan.Names;
import dev.loadbay.core.read.Layout;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Status;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A report for people: what was detected, the columns, the counts, and what to do next. */
final class ReportPrinter {
    private static final String INDENT = "  ";
    private static final int COLUMNS_SHOWN = 60;
    private static final int FAULTS_SHOWN = 10;
    private static final int SAMPLE_ROWS_SHOWN = 5;
    private static final int SAMPLE_COLUMNS_SHOWN = 12;
    private static final Map<String, String> SEPARATORS =
            Map.of(",", "comma", ";", "semicolon", "\t", "tab", "|", "pipe", " ", "space");

    private final Invocation out;

    ReportPrinter(Invocation out) {
        this.out = out;
    }

    void imported(Report report) {
        imported(report, () -> requireNonNull(report.id()));
    }

    /** {@code rejectsId} is the import under which its rejects are kept. */
    void imported(Report report, Supplier<String> rejectsId) {
        RowCounts rows = report.rows();
        if (report.status() == Status.SKIPPED) {
            out.print(report.file() + ": nothing to do. " + report.notes().getLast());
        } else if (report.status() == Status.DONE) {
            body(report, report.file() + " → " + report.table());
            out.print("");
            String others = others(rows, "updated ", "skipped ", "rejected ").stream()
                    .map(part -> ", " + part)
                    .collect(joining())
                    .replaceFirst(", (?!.*, )", " and ");
            out.print(((matches(report) ? "Inserted " : "Imported ") + Words.count(rows.inserted(), "row") + others
                            + " in " + seconds(report) + ". " + tableSize(report, "has"))
                    .strip());
            if (!report.faults().isEmpty()) {
                out.print("See them:  loadbay rejects " + rejectsId.get());
            }
            out.print(
                    report.undoObstacle() == null
                            ? "To undo:   loadbay undo " + report.id()
                            : "Import " + report.id() + " cannot be undone: " + report.undoObstacle() + ".");
        } else if (report.faults().size() > 1
                || (rows.rejected() > 1 && report.questions().isEmpty())) {
            faults(report);
            if (requireNonNull(report.error()).code().equals(Code.BAD_ROWS.id())) {
                out.print("See them:  loadbay rejects " + rejectsId.get());
            }
        }
        if (report.status() == Status.PARTIAL && report.undoObstacle() == null) {
            out.print("To undo:   loadbay undo " + report.id());
        }
    }

    private static boolean matches(Report report) {
        return !List.of("append", "replace").contains(String.valueOf(report.mode()));
    }

    /** The counts beside the inserted rows that are not 0, each after its word. */
    private static List<String> others(RowCounts rows, String... words) {
        long[] counts = {rows.updated(), rows.skipped(), rows.rejected()};
        return IntStream.range(0, counts.length)
                .filter(i -> counts[i] > 0)
                .mapToObj(i -> words[i] + Words.number(counts[i]))
                .toList();
    }

    void checked(Report report) {
        if (report.columns().isEmpty()) {
            return;
        }
        body(report, report.file() + " → " + report.table() + " (check only)");
        sample(report, SAMPLE_ROWS_SHOWN);
        out.print("");
        RowCounts rows = report.rows();
        out.print("Checked " + Words.count(rows.read(), "row") + " in " + seconds(report) + ": "
                + Words.number(rows.inserted()) + " to insert, "
                + (matches(report) ? Words.number(rows.updated()) + " to update, " : "")
                + (rows.skipped() > 0 ? Words.number(rows.skipped()) + " to skip, " : "")
                + Words.number(rows.rejected()) + " bad. "
                + (report.status() == Status.DONE ? tableSize(report, "would have") : "")
                + "Nothing was written.");
        if (report.undoObstacle() != null) {
            out.print("This import could not be undone: " + report.undoObstacle() + ".");
        }
    }

    void inspected(Report report) {
        if (!report.columns().isEmpty()) {
            body(report, report.file() + ": " + Words.count(report.rows().read(), "row"));
            sample(report, 2 * SAMPLE_ROWS_SHOWN);
        }
        for (Report.Asked question : report.error() == null ? report.questions() : List.<Report.Asked>of()) {
            out.print("");
            out.print("Question: " + question.text());
            question.answers()
                    .forEach(answer -> out.print(INDENT + answer.asArgument() + "  (" + answer.meaning() + ")"));
        }
    }

    void converted(Report report) {
        if (report.error() != null) {
            return;
        }
        Consumer<String> line = "-".equals(report.output()) ? out.terminal::tell : out::print;
        long rejected = report.rows().rejected();
        line.accept(report.file() + " → " + report.output() + ": "
                + Words.count(report.rows().inserted(), "row") + " in " + seconds(report)
                + (rejected > 0 ? ", without " + Words.count(rejected, "bad row") : "")
                + (report.rows().skipped() > 0
                        ? ", without " + Words.count(report.rows().skipped(), "skipped row")
                        : "")
                + ".");
        report.notes().forEach(note -> line.accept(INDENT + "Note: " + note));
        report.faults().stream().limit(FAULTS_SHOWN).forEach(fault -> line.accept(INDENT + fault(fault)));
    }

    private void body(Report report, String title) {
        out.print(title);
        out.print(INDENT + "Read as "
                + report.read().entrySet().stream()
                        .map(setting -> setting(setting.getKey(), setting.getValue()))
                        .filter(text -> !text.isEmpty())
                        .collect(joining(", ")));
        if (report.read().get("sheets") instanceof List<?> sheets) {
            for (int i = 0; i < sheets.size(); i++) {
                out.print(INDENT + "Sheet " + (i + 1) + ": " + sheets.get(i));
            }
        }
        out.print("");
        columns(report);
        List<String> changes = report.changes().stream()
                .filter(change -> !change.equals("create table " + report.table()))
                .toList();
        if (!changes.isEmpty() || !report.notes().isEmpty()) {
            out.print("");
        }
        changes.forEach(change -> out.print(INDENT + "Table: " + change));
        report.notes().forEach(note -> out.print(INDENT + "Note: " + note));
        if (!report.faults().isEmpty()) {
            out.print("");
            faults(report);
        }
    }

    private static String setting(String name, Object value) {
        String text = String.valueOf(value);
        return switch (name) {
            case "format", "encoding" -> text;
            case Layout.DELIMITER -> SEPARATORS.getOrDefault(text, Words.quoted(text)) + "-separated";
            case "sheet" -> "sheet " + Words.quoted(text);
            case "sheets" -> "";
            case "quote" -> text.equals("\"") ? "" : text.isEmpty() ? "no quotes" : "quoted with " + text;
            case "header" -> text.equals("none") ? "no header" : "header in row " + text;
            default ->
                Names.snakeCase(name).replace('_', ' ') + " "
                        + (value instanceof List<?> list
                                ? list.stream().map(String::valueOf).collect(joining("; ", "(", ")"))
                                : text);
        };
    }

    private void columns(Report report) {
        TextTable table = new TextTable(40, List.of("Column", "Type", "From", "Empty", "Bad", "Read as"))
                .alignRight(3, 4)
                .omitIfBlank(5);
        for (Report.Column column : report.columns()
                .subList(0, Math.min(COLUMNS_SHOWN, report.columns().size()))) {
            String reading = Stream.of(
                            column.dateOrder(),
                            column.decimal() == null ? null : "decimal " + column.decimal(),
                            column.unit())
                    .filter(Objects::nonNull)
                    .collect(joining(", "));
            table.add(List.of(
                    column.name(),
                    column.type(),
                    column.source(),
                    Words.number(column.empty()),
                    Words.number(column.bad()),
                    reading));
        }
        table.print(INDENT, out::print);
        if (report.columns().size() > COLUMNS_SHOWN) {
            out.print(INDENT + "… and " + Words.count(report.columns().size() - COLUMNS_SHOWN, "more column")
                    + "; --json lists them all.");
        }
    }

    private void faults(Report report) {
        report.faults().stream().limit(FAULTS_SHOWN).forEach(fault -> out.print(INDENT + fault(fault)));
    }

    private static String fault(Report.Problem fault) {
        return "Bad: " + fault.message()
                + (fault.count() > 1 ? " (" + Words.number(fault.count() - 1) + " more like it)" : "");
    }

    private void sample(Report report, int rowCount) {
        List<List<@Nullable String>> rows = requireNonNullElse(report.sample(), List.of());
        int width = Math.min(SAMPLE_COLUMNS_SHOWN, report.columns().size());
        TextTable table = new TextTable(
                22,
                report.columns().stream().limit(width).map(Report.Column::name).toList());
        rows.stream().limit(rowCount).forEach(row -> table.add(row.subList(0, width)));
        if (!rows.isEmpty()) {
            out.print("");
            table.print(INDENT, out::print);
        }
    }

    private static String tableSize(Report report, String verb) {
        Long before = report.rowsBefore();
        if (before == null) {
            return "";
        }
        boolean created = report.changes().stream()
                .anyMatch(change -> (change + " ").startsWith("create table " + report.table() + " "));
        return "The " + (created ? "new " : "") + "table " + verb + " "
                + Words.count(requireNonNull(report.rowsAfter()), "row")
                + (created ? ". " : " (" + Words.number(before) + " before). ");
    }

    private static String seconds(Report report) {
        return String.format(Locale.ROOT, "%.2f s", report.seconds());
    }
}
