package dev.loadbay.core.plan;

import dev.loadbay.core.Words;
import dev.loadbay.core.infer.ColumnProfile;
import dev.loadbay.core.infer.Witness;
import dev.loadbay.core.read.Source;

/** A file column with what its cells have shown, and the means to cite them in a message. */
record Evidence(int index, String label, ColumnProfile profile, Source source) {
    /** A value and its place: {@code "27/04/2026" (line 4)}. */
    String cite(Witness witness) {
        boolean inFile = index < source.layout().columns().size();
        return Words.quoted(witness.value()) + " (" + (inFile ? source.place(witness.line(), index) : "a constant")
                + ")";
    }

    /** The first cell with one of these traits. */
    String cite(long traits) {
        return cite(profile.first(traits));
    }

    String column() {
        return "column " + Words.quoted(label);
    }
}
