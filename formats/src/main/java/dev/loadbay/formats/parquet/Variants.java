package dev.loadbay.formats.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.loadbay.core.type.DataType;
import dev.loadbay.formats.typed.JsonSpeller;
import dev.loadbay.formats.typed.Meaning;
import dev.loadbay.formats.typed.Moments;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.variant.Variant;
import org.jspecify.annotations.Nullable;

/** Parquet's VARIANT: values in a binary JSON, of which a writer may move any part to typed leaves ("shred" it). */
final class Variants {
    private static final byte[] NO_BYTES = {};

    private Variants() {}

    /** The variant that a group stores. A group of another shape stays the struct that it is. */
    static Node of(Node.Struct group) {
        Node.Leaf metadata = bytes(group, "metadata");
        Node.Shredded content = shredded(group, 1);
        return metadata == null || content == null
                ? group
                : new Node.Variant(group.definedAt(), metadata, content, group.leaves());
    }

    private static Node.@Nullable Shredded shredded(Node node, int otherMembers) {
        if (!(node instanceof Node.Struct group)) {
            return null;
        }
        Node.Leaf encoded = bytes(group, "value");
        Node typed = typed(member(group, "typed_value"));
        int known = (encoded == null ? 0 : 1) + (typed == null ? 0 : 1);
        return known > 0 && known + otherMembers == group.members().size()
                ? new Node.Shredded(group.definedAt(), encoded, typed, group.leaves())
                : null;
    }

    private static @Nullable Node typed(@Nullable Node node) {
        if (node instanceof Node.Repeated list) {
            Node element = shredded(list.element(), 0);
            return element == null ? null : new Node.Repeated(list.definedAt(), list.repeatedAt(), element, false);
        }
        if (node instanceof Node.Struct object) {
            List<Node> members = new ArrayList<>();
            for (Node member : object.members()) {
                Optional.ofNullable(shredded(member, 0)).ifPresent(members::add);
            }
            return members.size() < object.members().size()
                    ? null
                    : new Node.Struct(object.definedAt(), object.names(), members, object.leaves());
        }
        return node;
    }

    private static @Nullable Node member(Node.Struct group, String name) {
        return group.names().contains(name) ? group.members().get(group.names().indexOf(name)) : null;
    }

    private static Node.@Nullable Leaf bytes(Node.Struct group, String name) {
        return member(group, name) instanceof Node.Leaf leaf && leaf.isBytes() ? leaf : null;
    }

    static void spell(Variant value, JsonSpeller json) throws IOException {
        switch (value.getType()) {
            case OBJECT -> {
                json.startObject();
                spellFields(value, json);
                json.endObject();
            }
            case ARRAY -> {
                json.startArray();
                for (int i = 0; i < value.numArrayElements(); i++) {
                    spell(value.getElementAtIndex(i), json);
                }
                json.endArray();
            }
            case NULL -> json.nothing();
            case BOOLEAN -> json.value(Meaning.BOOLEAN, value.getBoolean() ? 1 : 0, NO_BYTES);
            case BYTE, SHORT, INT, LONG -> json.value(Meaning.INTEGER, value.getLong(), NO_BYTES);
            case FLOAT -> json.value(Meaning.DOUBLE, Double.doubleToRawLongBits(value.getFloat()), NO_BYTES);
            case DOUBLE -> json.value(Meaning.DOUBLE, Double.doubleToRawLongBits(value.getDouble()), NO_BYTES);
            case DECIMAL4, DECIMAL8, DECIMAL16 -> json.value(value.getDecimal().toPlainString(), true);
            case DATE -> json.value(Meaning.DATE, value.getInt(), NO_BYTES);
            case TIME -> spellTicks(value, DataType.TIME, Moments.MICROS, json);
            case TIMESTAMP_TZ -> spellTicks(value, DataType.TIMESTAMPTZ, Moments.MICROS, json);
            case TIMESTAMP_NTZ -> spellTicks(value, DataType.TIMESTAMP, Moments.MICROS, json);
            case TIMESTAMP_NANOS_TZ -> spellTicks(value, DataType.TIMESTAMPTZ, Moments.NANOS, json);
            case TIMESTAMP_NANOS_NTZ -> spellTicks(value, DataType.TIMESTAMP, Moments.NANOS, json);
            case STRING -> json.value(value.getString(), false);
            case UUID -> json.value(value.getUUID().toString(), false);
            case BINARY ->
                json.value(
                        US_ASCII.decode(Base64.getEncoder().encode(value.getBinary()))
                                .toString(),
                        false);
        }
    }

    /** Adds an object's fields to the object that is being spelled. */
    static void spellFields(Variant object, JsonSpeller json) throws IOException {
        for (int i = 0; i < object.numObjectElements(); i++) {
            Variant.ObjectField field = object.getFieldAtIndex(i);
            json.key(field.key);
            spell(field.value, json);
        }
    }

    private static void spellTicks(Variant value, DataType type, long perSecond, JsonSpeller json) throws IOException {
        json.value(new Moments.Ticks(type, perSecond), value.getLong(), NO_BYTES);
    }
}
