package dev.loadbay.formats.parquet;

import dev.loadbay.formats.typed.Meaning;
import java.util.List;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * A value of a Parquet schema, as its user thinks of it: the groups that only wrap a list or a map are gone.
 *
 * <p>The file stores only the leaves. Each entry of a leaf has a definition level, which counts the optional and
 * repeated fields on its path that are present, and a repetition level, which names the list that it continues.
 */
sealed interface Node {
    /** The definition level from which this value is not NULL. */
    int definedAt();

    /** The leaves below, in file order. There is at least one. */
    List<Leaf> leaves();

    /** {@code index} is its place among the columns of a row group. */
    record Leaf(int index, int definedAt, int repeatedAt, Type type, int fixedLength, Meaning meaning) implements Node {
        @Override
        public List<Leaf> leaves() {
            return List.of(this);
        }

        /** Whether its words are spans. */
        boolean isBytes() {
            return type == Type.BYTE_ARRAY || type == Type.FIXED_LEN_BYTE_ARRAY || type == Type.INT96;
        }
    }

    record Struct(int definedAt, List<String> names, List<Node> members, List<Leaf> leaves) implements Node {}

    /** {@code metadata} holds the keys of the objects that are encoded in {@code content}. */
    record Variant(int definedAt, Leaf metadata, Shredded content, List<Leaf> leaves) implements Node {}

    /** A value in a variant: encoded, typed or, if it is an object, some fields each. With neither it is missing. */
    record Shredded(
            int definedAt, @Nullable Leaf encoded, @Nullable Node typed, List<Leaf> leaves) implements Node {}

    /** A list or, if {@code isMap}, a map whose element is a struct of a leaf and a value. */
    record Repeated(int definedAt, int repeatedAt, Node element, boolean isMap) implements Node {
        @Override
        public List<Leaf> leaves() {
            return element.leaves();
        }
    }
}
