package dev.loadbay.formats.parquet;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.formats.typed.Damage;
import dev.loadbay.formats.typed.JsonRules;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** Makes a tree of a footer's schema, by the specification's rules for the lists and maps of older writers too. */
final class SchemaTree {
    private final List<SchemaElement> elements;
    private final JsonRules rules;
    private int next = 1;
    private int leafCount;

    private SchemaTree(List<SchemaElement> elements, JsonRules rules) {
        this.elements = elements;
        this.rules = rules;
    }

    static Node.Struct of(List<SchemaElement> elements, JsonRules rules) {
        SchemaTree tree = new SchemaTree(elements, rules);
        Node.Struct root = tree.struct(elements.getFirst(), 0, 0, 0);
        Damage.unless(tree.next == elements.size(), "its schema has fields that belong nowhere");
        return root;
    }

    /** The next field, whose parent is present at level {@code defined} and lies in {@code repeated} lists. */
    private Node field(int defined, int repeated, int depth) {
        SchemaElement field = elements.get(next++);
        return switch (requireNonNullElse(field.getRepetition_type(), FieldRepetitionType.REQUIRED)) {
            case REQUIRED -> value(field, defined, repeated, depth);
            case OPTIONAL -> value(field, defined + 1, repeated, depth);
            case REPEATED ->
                new Node.Repeated(defined, repeated + 1, value(field, defined + 1, repeated + 1, depth + 1), false);
        };
    }

    private Node value(SchemaElement field, int defined, int repeated, int depth) {
        if (field.getNum_children() == 0) {
            Damage.unless(field.isSetType(), "a field has neither a type nor members");
            int length = field.getType() == Type.INT96 ? 12 : field.getType_length();
            Damage.unless(length >= 0, "a field has a negative length");
            return new Node.Leaf(
                    leafCount++,
                    defined,
                    repeated,
                    requireNonNull(field.getType()),
                    length,
                    Annotations.meaning(field));
        }
        rules.checkDepth(depth + 1);
        boolean wraps = field.getNum_children() == 1 && isRepeated(elements.get(next));
        if (wraps && Annotations.isList(field)) {
            return new Node.Repeated(
                    defined, repeated + 1, element(field, defined + 1, repeated + 1, depth + 1), false);
        }
        if (wraps && Annotations.isMap(field) && elements.get(next).getNum_children() > 0) {
            Node.Struct entry = struct(elements.get(next++), defined + 1, repeated + 1, depth + 1);
            List<Node> members = entry.members();
            boolean hasPlainKey = members.size() == 2 && members.getFirst() instanceof Node.Leaf;
            return new Node.Repeated(
                    defined, repeated + 1, members.size() == 1 ? members.getFirst() : entry, hasPlainKey);
        }
        Node.Struct struct = struct(field, defined, repeated, depth + 1);
        return Annotations.isVariant(field) ? Variants.of(struct) : struct;
    }

    private Node element(SchemaElement list, int defined, int repeated, int depth) {
        SchemaElement inner = elements.get(next++);
        boolean onlyWraps = inner.getNum_children() == 1
                && !isRepeated(elements.get(next))
                && !requireNonNull(inner.getName()).equals("array")
                && !requireNonNull(inner.getName()).equals(list.getName() + "_tuple");
        return onlyWraps ? field(defined, repeated, depth) : value(inner, defined, repeated, depth);
    }

    private Node.Struct struct(SchemaElement group, int defined, int repeated, int depth) {
        Damage.unless(group.getNum_children() >= 0, "a group has fewer than no members");
        List<String> names = new ArrayList<>();
        List<Node> members = new ArrayList<>();
        List<Node.Leaf> leaves = new ArrayList<>();
        for (int i = 0; i < group.getNum_children(); i++) {
            names.add(elements.get(next).getName());
            members.add(field(defined, repeated, depth));
            leaves.addAll(members.getLast().leaves());
        }
        return new Node.Struct(defined, names, members, leaves);
    }

    private static boolean isRepeated(SchemaElement field) {
        return field.getRepetition_type() == FieldRepetitionType.REPEATED;
    }
}
