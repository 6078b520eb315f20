package dev.loadbay.formats.grid;

import dev.loadbay.core.Code;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.read.SourceColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where a grid's table starts, and what its columns are called.
 *
 * @param names one for each of the table's columns; empty for a column that has none
 * @param line the header's line or row, or 0 if there is no header
 * @param firstDataLine the rows from here on are data
 * @param above the rows before those
 */
public record Header(
        List<String> names,
        long line,
        long firstDataLine,
        List<RawRow> above,
        List<String> notes,
        List<Question> questions) {
    /** The layout of the grid, with {@code details} and the header's own. */
    public Layout layout(Map<String, Object> details, List<String> moreNotes, List<Question> moreQuestions) {
        Map<String, Object> all = new LinkedHashMap<>(details);
        all.put("header", line == 0 ? "none" : (Object) line);
        return new Layout(
                names.stream().map(SourceColumn::untyped).toList(),
                line == 0 ? Layout.Shape.GRID_WITHOUT_HEADER : Layout.Shape.GRID,
                all,
                Stream.concat(moreNotes.stream(), notes.stream()).toList(),
                Stream.concat(questions.stream(), moreQuestions.stream()).toList());
    }

    /** The same header for a table that has turned out to be wider. */
    public Header widenedTo(int width) {
        List<String> wider = new ArrayList<>(names);
        wider.addAll(Collections.nCopies(Math.max(0, width - names.size()), ""));
        return withNames(wider);
    }

    public Header withNames(List<String> others) {
        return new Header(others, line, firstDataLine, above, notes, questions);
    }

    /** The same header with the names that {@code --columns} lists. */
    Header named(String list) {
        List<String> given =
                Arrays.stream(list.split(",", -1)).map(String::strip).toList();
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < given.size(); i++) {
            if (given.get(i).isEmpty() || !seen.add(given.get(i))) {
                throw new Refusal(
                        Code.COLUMN_NAME,
                        "Name " + (i + 1) + " in --columns is "
                                + (given.get(i).isEmpty()
                                        ? "empty."
                                        : "repeated: " + Words.quoted(given.get(i)) + "."));
            }
        }
        if (given.size() > names.size()) {
            throw new Refusal(
                    Code.COLUMN_NAME,
                    "--columns gives " + Words.count(given.size(), "name") + ", but the file has "
                            + Words.count(names.size(), "column") + ".");
        }
        return withNames(
                Stream.concat(given.stream(), names.stream().skip(given.size())).toList());
    }
}
