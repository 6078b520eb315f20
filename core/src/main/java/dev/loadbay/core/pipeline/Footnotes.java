package dev.loadbay.core.pipeline;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Question;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.value.Classifier;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The notes under a table: sparse last rows that start with a word such as "Source:" or stand apart after an empty
 * row. They are certain only if they also could not be data. Otherwise the user is asked.
 */
record Footnotes(List<RawRow> rows, boolean certain) {
    private static final Pattern OPENING = Pattern.compile(
            "(?iu)(?:(?:notes?|sources?|footnotes?|key|legend|remarks?|fonte|quelle|fuente|nota|hinweis|total(?: \\w+)?|rows|records) ?\\d? ?:"
                    + "|\\*+ ?\\p{L}|# |©|\\(\\d+ rows?\\b|\\d+ (?:rows|records)\\b"
                    + "|(?:copyright|(?:report )?(?:generated|exported|printed|downloaded)|end of (?:file|report|data))\\b).*",
            Pattern.DOTALL);
    private static final int WORDS_IN_A_SENTENCE = 4;

    static Optional<Footnotes> find(Tail tail, int width) {
        List<Tail.Row> rows = tail.rows();
        Classifier classifier = new Classifier();
        for (int first = 1; first < rows.size(); first++) {
            Tail.Row row = rows.get(first);
            List<String> filled = row.raw().filledCells();
            if (filled.isEmpty() || !row.isSparse(width) || classifier.isTyped(filled.getFirst())) {
                continue;
            }
            String text = filled.getFirst();
            boolean apart = row.raw().line() > rows.get(first - 1).raw().lastLine() + 1;
            boolean opensLikeNote = OPENING.matcher(text).matches();
            int words = text.split("\\s+", WORDS_IN_A_SENTENCE).length;
            boolean cannotBeData = row.malformed()
                    || standsUnderTypedCell(row.raw(), rows.getFirst().raw(), classifier);
            boolean certain = opensLikeNote
                    ? apart || cannotBeData
                    : apart && cannotBeData && words > (filled.size() == 1 ? 1 : 3);
            if (certain || opensLikeNote || (apart && words >= WORDS_IN_A_SENTENCE)) {
                List<Tail.Row> notes = rows.subList(first, rows.size());
                boolean allProse = notes.stream()
                        .flatMap(note -> note.raw().filledCells().stream().limit(1))
                        .noneMatch(classifier::isTyped);
                return Optional.of(
                        new Footnotes(notes.stream().map(Tail.Row::raw).toList(), certain && allProse));
            }
        }
        return Optional.empty();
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
