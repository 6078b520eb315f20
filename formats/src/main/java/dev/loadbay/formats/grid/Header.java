package dev.loadbay.formats.grid;

import dev.loadbay.core.Question;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.read.SourceColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Where a grid's table starts, and what its columns are called.
 *
 * @param names one for each of the table's columns; empty for a column that has none
 * @param line the header's line or row, or 0 if there is no header
 * @param firstDataLine the rows from here on are data
 */
public record Header(List<String> names, long line, long firstDataLine, List<String> notes, List<Question> questions) {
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
        return new Header(wider, line, firstDataLine, notes, questions);
    }
}
