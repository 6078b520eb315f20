package dev.loadbay.core.pipeline;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Question;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.value.Classifier;
import dev.loadbay.core.value.Traits;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The notes under a table: sparse last rows that start with a word such as "Source:" or stand apart after an empty
 * row. They are certain only if they also could not be data. Otherwise the user is asked.
 */
record Footnotes(List<RawRow> rows, boolean certain) {
    private static final String LABEL =
            "(?:notes?|sources?|footnotes?|key|legend|remarks?|fonte|quelle|fuente|nota|hinweis|rows|records"
                    + "|(?:total )?(?:row|record)s?(?: count)?) ?\\d? ?:";
    private static final String MARK = "\\*+ ?\\p{L}|# |©|```|[-=+]{5,}$|\\x1A$";
    private static final String COUNT = "\\(\\d+ rows?\\b|\\d+ (?:rows|records)\\b";
    private static final String STAMP = "copyright\\b|confidential$|page \\d+ of \\d|end of (?:file|report|data)\\b"
            + "|(?:report |last )?(?:generated|exported|printed|downloaded|updated)(?::| (?:on|at|by|from)\\b| \\d)";
    private static final String OPENING = "(?iu)" + LABEL + "|" + MARK + "|" + COUNT + "|" + STAMP;
    private static final int WORDS_IN_A_SENTENCE = 4;

    private enum Likelihood {
        DATA,
        DOUBTFUL,
        CERTAIN
    }

    static Optional<Footnotes> find(Tail tail, int width) {
        List<Tail.Row> rows = tail.fromLastFullRow(width);
        for (int first = 1; first < rows.size(); first++) {
            Likelihood likelihood = rows.get(first).isSparse(width) ? judge(rows, first) : Likelihood.DATA;
            if (likelihood != Likelihood.DATA) {
                int start = startOfBlock(rows, first);
                List<Tail.Row> notes = rows.subList(start, rows.size());
                boolean certain = likelihood == Likelihood.CERTAIN
                        && rows.subList(start, first).stream().allMatch(Tail.Row::malformed)
                        && notes.stream().skip(1).allMatch(Footnotes::isProse);
                return Optional.of(
                        new Footnotes(notes.stream().map(Tail.Row::raw).toList(), certain));
            }
        }
        return Optional.empty();
    }

    /** Lines of text between an empty row and a note belong to the note. */
    private static int startOfBlock(List<Tail.Row> rows, int note) {
        int start = note;
        while (!standsApart(rows, start) && start > 1 && isProse(rows.get(start - 1))) {
            start--;
        }
        return standsApart(rows, start) ? start : note;
    }

    private static boolean standsApart(List<Tail.Row> rows, int index) {
        return rows.get(index).raw().line() > rows.get(index - 1).raw().lastLine() + 1;
    }

    /** Whether the notes start at this row. The first of {@code rows} is the table's last full row. */
    private static Likelihood judge(List<Tail.Row> rows, int index) {
        Tail.Row row = rows.get(index);
        Classifier classifier = new Classifier();
        if (row.text().isEmpty() || classifier.isTyped(row.text())) {
            return Likelihood.DATA;
        }
        boolean apart = standsApart(rows, index);
        boolean underTypedCell = standsUnderTypedCell(row.raw(), rows.getFirst().raw(), classifier);
        if (Pattern.compile(OPENING).matcher(row.text()).lookingAt()) {
            boolean cannotBeData = underTypedCell || row.malformed();
            return (apart || cannotBeData) && isProse(row) ? Likelihood.CERTAIN : Likelihood.DOUBTFUL;
        }
        if (Summary.isTotal(row.raw()) && row.raw().filledCells().size() > 1) {
            return Likelihood.DATA;
        }
        int words = row.text().split(" ", WORDS_IN_A_SENTENCE).length;
        if (!apart || (words < WORDS_IN_A_SENTENCE && !row.isLabelled())) {
            boolean isOutOfPlace = underTypedCell
                    && classifier.classOf(row.text()) == Traits.TEXT
                    && (apart || words == WORDS_IN_A_SENTENCE);
            return isOutOfPlace ? Likelihood.DOUBTFUL : Likelihood.DATA;
        }
        boolean isPunctuated = row.isLabelled() || row.text().endsWith(".");
        boolean cannotBeData = underTypedCell || (row.malformed() && isPunctuated);
        return cannotBeData && isProse(row) ? Likelihood.CERTAIN : Likelihood.DOUBTFUL;
    }

    /** Whether the row is one piece of text, or a label with its value, and so no short row of data. */
    private static boolean isProse(Tail.Row row) {
        boolean isOneText =
                row.raw().filledCells().size() == 1 || row.raw().text().contains(row.text() + ", ");
        return row.isLabelled() || (isOneText && !new Classifier().isTyped(row.text()));
    }

    private static boolean standsUnderTypedCell(RawRow note, RawRow lastFull, Classifier classifier) {
        for (int column = 0;
                column < Math.min(note.cells().size(), lastFull.cells().size());
                column++) {
            String cell = note.cells().get(column);
            if (cell != null && !cell.isBlank()) {
                return classifier.isTyped(requireNonNullElse(lastFull.cells().get(column), ""));
            }
        }
        return false;
    }

    long firstLine() {
        return rows.getFirst().line();
    }

    String note(Source source) {
        return "Skipped " + Words.count(rows.size(), "row") + " of notes under the table, from "
                + source.place(firstLine()) + ": " + quoted() + ". To load them, use --skip-footer 0.";
    }

    Question question(Source source) {
        return new Question(
                Code.TOTALS_ROW,
                "The file ends with what may be notes, from " + source.place(firstLine()) + ": " + quoted() + ".",
                Option.SKIP_FOOTER.answer(Integer.toString(rows.size()), "leave them out"),
                Option.SKIP_FOOTER.answer("0", "load them"));
    }

    private String quoted() {
        return Words.quotedList(
                rows.stream().map(row -> String.join(" ", row.filledCells())).toList());
    }
}
