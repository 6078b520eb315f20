package dev.loadbay.core.table;

import dev.loadbay.core.batch.Values;
import dev.loadbay.core.type.DataType;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** A limit of a real column that its {@link DataType} does not state. Past it, the database would fail or change the value. */
public sealed interface Bound {
    /** At most this many characters. */
    record Length(long most) implements Bound {}

    /** At most this many bytes. */
    record Size(long most) implements Bound {}

    /** Exactly this many bytes, because the database would pad fewer. */
    record FixedSize(long bytes) implements Bound {}

    /** Only the characters that {@code holds} accepts. It is not asked about ASCII. */
    record Repertoire(IntPredicate holds) implements Bound {}

    /** No NUL character. */
    record NoNul() implements Bound {}

    /** No NaN, and no infinity either unless {@code takesInfinity}. */
    record NoNan(boolean takesInfinity) implements Bound {}

    /** Only values between these two, as {@link Values} holds them. A wide decimal is judged by its sign alone. */
    record Range(long least, long greatest) implements Bound {}

    /** Only floating numbers with at most this many digits before and after the mark. */
    record Digits(int whole, int scale, boolean single) implements Bound {}

    /** Only the text that {@code keeps} accepts, because the database would change, or guess at, any other. */
    record Spelling(Predicate<String> keeps) implements Bound {}

    /** Only times that are a multiple of this many microseconds. */
    record Tick(long micros) implements Bound {}

    /** JSON that is stored parsed, so a repeated key is lost and, if {@code asDoubles}, so are a number's further digits. */
    record ParsedJson(boolean asDoubles) implements Bound {}
}
