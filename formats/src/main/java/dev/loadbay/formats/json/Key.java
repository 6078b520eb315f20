package dev.loadbay.formats.json;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.SerializedString;

/** A key in one reader's tree of keys, whose root stands for the row. It remembers what usually comes next. */
final class Key {
    /** How much a key has been seen to hold, in rising order. */
    enum Use {
        NONE,
        NULL,
        VALUE
    }

    static final int NO_COLUMN = -1;

    final List<String> path;
    final boolean wellFormed;
    final SerializedString name;
    final Map<String, Key> children = new HashMap<>();
    int column = NO_COLUMN;
    Use use = Use.NONE;

    /** The number of the last object that had this key. */
    long lastObject;

    @Nullable
    Key firstChild;

    @Nullable
    Key next;

    private Key(List<String> path, String name) {
        this.path = path;
        this.name = new SerializedString(name);
        wellFormed = Utf8.isWellFormed(name);
    }

    static Key tree(List<List<String>> columns) {
        Key root = new Key(List.of(), "");
        for (int column = 0; column < columns.size(); column++) {
            Key key = root;
            for (String name : columns.get(column)) {
                key = key.child(name);
                key.use = key.use == Use.NONE ? Use.NULL : key.use;
            }
            key.column = column;
            key.use = Use.VALUE;
        }
        return root;
    }

    Key child(String childName) {
        return children.computeIfAbsent(childName, _ -> {
            List<String> longer = new ArrayList<>(path);
            longer.add(childName);
            return new Key(longer, childName);
        });
    }
}
