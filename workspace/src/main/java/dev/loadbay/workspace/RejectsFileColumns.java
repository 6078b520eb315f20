package dev.loadbay.workspace;

import dev.loadbay.core.read.Layout;
import dev.loadbay.core.read.SourceColumn;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The columns that Loadbay adds to a {@link RejectsFile}, and where they are once a user may have moved or removed some. */
record RejectsFileColumns(List<String> headers) {
    static final String LINE = "_line";
    static final String NOTATION = "_read_as";
    static final String MISSHAPEN = "_to_mend";
    static final String IMPORT = "_import";
    static final List<String> LEADING = List.of(LINE, "_reason");
    static final List<String> TRAILING = List.of(NOTATION, MISSHAPEN, IMPORT);

    static RejectsFileColumns of(Layout layout) {
        return new RejectsFileColumns(
                layout.columns().stream().map(SourceColumn::header).toList());
    }

    /** An ordinary file may have one of these names, or the two plain ones somewhere. */
    boolean areOfSavedRejects() {
        return headers.stream().limit(LEADING.size()).toList().equals(LEADING)
                || (TRAILING.stream().anyMatch(headers::contains)
                        && added().filter(headers::contains).count() > 1);
    }

    private static Stream<String> added() {
        return Stream.concat(LEADING.stream(), TRAILING.stream());
    }

    /** The place of an added column, or -1. Any of the same name that the first file had lie between the added ones. */
    int indexOf(String header) {
        if (LEADING.contains(header)) {
            return headers.indexOf(header);
        }
        // A file of Loadbay 0.1.0 has no column for the import, but its first file may have had one of that name.
        boolean isOwn = header.equals(IMPORT)
                && headers.indexOf(LINE) == 0
                && headers.reversed().stream().limit(2).toList().equals(List.of(MISSHAPEN, NOTATION));
        return isOwn ? -1 : headers.lastIndexOf(header);
    }

    /** The places of the first file's columns. */
    int[] own() {
        List<Integer> added = added().map(this::indexOf).toList();
        return IntStream.range(0, headers.size())
                .filter(i -> !added.contains(i))
                .toArray();
    }
}
