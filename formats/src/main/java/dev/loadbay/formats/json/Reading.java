package dev.loadbay.formats.json;

import dev.loadbay.core.option.Options;
import java.util.List;

/**
 * What the readers of one scan share.
 *
 * @param columns the path of keys to each column
 */
record Reading(Syntax syntax, Options options, List<List<String>> columns, Learner learner) {
    /** Hears of what the columns have no place for. */
    interface Learner {
        void learn(List<String> path, Key.Use use);
    }

    /** At least one, so that batches fill up before any column is known. */
    int width() {
        return Math.max(1, columns.size());
    }
}
