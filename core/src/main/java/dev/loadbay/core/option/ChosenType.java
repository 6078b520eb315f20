package dev.loadbay.core.option;

import dev.loadbay.core.type.DataType;
import dev.loadbay.core.type.TypeNames;
import java.util.OptionalInt;

/** A type as a user names it. {@code size} is a length, or the digits of a second, that the type itself does not state. */
public record ChosenType(DataType type, OptionalInt size) {
    static ChosenType parse(String text) {
        return new ChosenType(TypeNames.parse(text), TypeNames.size(text));
    }
}
