package dev.loadbay.formats.parquet;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.batch.Cells;
import dev.loadbay.formats.typed.Damage;
import dev.loadbay.formats.typed.JsonSpeller;
import dev.loadbay.formats.typed.StoredColumn;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Function;
import org.apache.parquet.variant.Variant;
import org.jspecify.annotations.Nullable;

/** Puts the values of one nested column in one row group together from its leaves, as JSON. */
final class NestedReader {
    private static final int ENTRIES_AHEAD = 256;
    private static final String DISAGREE = "the parts of a nested value do not match";

    private final Node root;
    private final JsonSpeller json;
    private final List<Entries> leaves;
    private final int firstLeaf;

    /** Of the variant that is being spelled. */
    private ByteBuffer metadata = ByteBuffer.allocate(0);

    NestedReader(Node root, Function<Node.Leaf, LeafReader> readers, JsonSpeller json) {
        this.root = root;
        this.json = json;
        leaves = root.leaves().stream()
                .map(leaf -> new Entries(readers.apply(leaf)))
                .toList();
        firstLeaf = root.leaves().getFirst().index();
    }

    /** Reads the next value into the column, and gives its size. */
    int readRow(StoredColumn column, int row) throws IOException {
        for (Entries leaf : leaves) {
            Damage.unless(leaf.repetition() == 0, DISAGREE);
        }
        if (skipIfBelow(root, root.definedAt())) {
            column.setNull(row);
            return 0;
        }
        spell(root);
        return json.endCell(column, row);
    }

    boolean hasMore() throws IOException {
        for (Entries leaf : leaves) {
            if (leaf.repetition() != Entries.END) {
                return true;
            }
        }
        return false;
    }

    private void spell(Node node) throws IOException {
        if (skipIfBelow(node, node.definedAt())) {
            json.nothing();
            return;
        }
        switch (node) {
            case Node.Leaf leaf -> json.value(leaf.meaning(), first(leaf).take(), first(leaf).bytes);
            case Node.Struct struct -> {
                json.startObject();
                for (int i = 0; i < struct.members().size(); i++) {
                    json.key(struct.names().get(i));
                    spell(struct.members().get(i));
                }
                json.endObject();
            }
            case Node.Variant variant -> {
                metadata = requireNonNull(takeBytes(variant.metadata()));
                spellShredded(null, variant.content());
            }
            case Node.Shredded value -> spellShredded(null, value);
            case Node.Repeated map
            when map.isMap() -> {
                json.startObject();
                spellElements(map);
                json.endObject();
            }
            case Node.Repeated list -> {
                json.startArray();
                spellElements(list);
                json.endArray();
            }
        }
    }

    /** A value that is missing is left out of its object, and is null anywhere else. */
    private void spellShredded(@Nullable String key, Node.Shredded value) throws IOException {
        ByteBuffer bytes = value.encoded() == null ? null : takeBytes(value.encoded());
        Variant encoded = bytes == null ? null : new Variant(bytes, metadata);
        Node typed = value.typed() == null
                        || skipIfBelow(value.typed(), value.typed().definedAt())
                ? null
                : value.typed();
        if (key != null && (encoded != null || typed != null)) {
            json.key(key);
        }
        if (typed instanceof Node.Struct object) {
            json.startObject();
            for (int i = 0; i < object.members().size(); i++) {
                spellShredded(
                        object.names().get(i), (Node.Shredded) object.members().get(i));
            }
            if (encoded != null) {
                Variants.spellFields(encoded, json);
            }
            json.endObject();
        } else if (typed != null) {
            Damage.unless(encoded == null, "a variant has two values");
            spell(typed);
        } else if (encoded != null) {
            Variants.spell(encoded, json);
        } else if (key == null) {
            json.nothing();
        }
    }

    private @Nullable ByteBuffer takeBytes(Node.Leaf leaf) throws IOException {
        if (skipIfBelow(leaf, leaf.definedAt())) {
            return null;
        }
        long span = first(leaf).take();
        return ByteBuffer.wrap(first(leaf).bytes).slice(Cells.start(span), Cells.length(span));
    }

    private void spellElements(Node.Repeated list) throws IOException {
        boolean more = !skipIfBelow(list, list.definedAt() + 1);
        for (; more; more = first(list).repetition() == list.repeatedAt()) {
            if (list.isMap()) {
                spellEntry(((Node.Struct) list.element()).members());
            } else {
                spell(list.element());
            }
        }
    }

    private void spellEntry(List<Node> keyAndValue) throws IOException {
        Node.Leaf key = (Node.Leaf) keyAndValue.getFirst();
        Damage.unless(first(key).definition() == key.definedAt(), "a map has a NULL key");
        json.key(key.meaning(), first(key).take(), first(key).bytes);
        spell(keyAndValue.getLast());
    }

    /** A value that is NULL or an empty list still has one entry in each of its leaves. */
    private boolean skipIfBelow(Node node, int level) throws IOException {
        if (first(node).definition() >= level) {
            return false;
        }
        for (Node.Leaf leaf : node.leaves()) {
            Damage.unless(first(leaf).definition() < level, DISAGREE);
            first(leaf).next++;
        }
        return true;
    }

    private Entries first(Node node) {
        int index = node instanceof Node.Leaf leaf
                ? leaf.index()
                : node.leaves().getFirst().index();
        return leaves.get(index - firstLeaf);
    }

    /** The entries of one leaf, with a look at the next. */
    private static final class Entries {
        static final int END = -1;

        private final LeafReader reader;
        private final int[] repetitions = new int[ENTRIES_AHEAD];
        private final int[] definitions = new int[ENTRIES_AHEAD];
        private final long[] words = new long[ENTRIES_AHEAD];
        private byte[] bytes = {};
        private int count;
        private int next;
        private int nextWord;

        Entries(LeafReader reader) {
            this.reader = reader;
        }

        int repetition() throws IOException {
            if (next == count) {
                count = Math.min(ENTRIES_AHEAD, reader.entriesInPage());
                bytes = count == 0 ? bytes : reader.readEntries(repetitions, definitions, words, count);
                next = 0;
                nextWord = 0;
            }
            return count == 0 ? END : repetitions[next];
        }

        int definition() throws IOException {
            Damage.unless(repetition() != END, DISAGREE);
            return definitions[next];
        }

        /** Passes the next entry, which has been seen to have a value. */
        long take() {
            next++;
            return words[nextWord++];
        }
    }
}
