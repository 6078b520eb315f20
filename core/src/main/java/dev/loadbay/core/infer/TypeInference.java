package dev.loadbay.core.infer;

import static dev.loadbay.core.value.Traits.*;
import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Words;
import dev.loadbay.core.option.DecimalMark;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.Units;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides a new column's type from the profile of every value in it. */
public final class TypeInference {
    /**
     * A column's type.
     *
     * @param misfit for text that was nearly something else, the cell that kept it from that
     * @param nearly what it would have been, in words
     * @param nullWord whether that cell is a word such as NA, and only such words are in the way
     */
    public record Inferred(DataType type, @Nullable Witness misfit, String nearly, boolean nullWord) {
        static Inferred as(DataType type) {
            return new Inferred(type, null, "", false);
        }

        static Inferred textBecause(Witness misfit, String nearly) {
            return new Inferred(DataType.TEXT, misfit, nearly, false);
        }
    }

    private static final Map<Long, String> CLASS_NAMES =
            Map.of(NUMBER, "numbers", DATE, "dates", TIME, "times", BOOLEAN, "booleans", JSON, "nested values");

    private TypeInference() {}

    /** {@code chosenMark} says that the user gave {@code mark}, so a number that needs the other one is text. */
    public static Inferred infer(ColumnProfile profile, DecimalMark mark, boolean chosenMark) {
        long classes = profile.classes() & ~NULL_WORD;
        if (Long.bitCount(classes) > 1) {
            return mixed(profile, classes);
        }
        Inferred inferred;
        if (classes == NUMBER) {
            inferred = number(profile, mark, chosenMark);
        } else if (classes == DATE) {
            inferred = moment(profile);
        } else {
            inferred = Inferred.as(
                    classes == TIME
                            ? DataType.TIME
                            : classes == BOOLEAN ? DataType.BOOLEAN : classes == JSON ? DataType.JSON : DataType.TEXT);
        }
        if (profile.has(NULL_WORD) && inferred.type() != DataType.TEXT) {
            return new Inferred(DataType.TEXT, profile.first(NULL_WORD), nameOf(classes), true);
        }
        return inferred;
    }

    /** Names the first value unlike the first one, or else the one text that stands above it. */
    private static Inferred mixed(ColumnProfile profile, long classes) {
        long typed = classes & ~TEXT;
        Witness firstTyped = profile.first(typed);
        boolean textFirst = profile.has(TEXT) && profile.first(TEXT).line() <= firstTyped.line();
        if (textFirst
                && (profile.isSurelyTextBefore(firstTyped)
                        || profile.first(TEXT).equals(firstTyped))) {
            return Inferred.as(DataType.TEXT);
        }
        while (!profile.first(Long.lowestOneBit(typed)).equals(firstTyped)) {
            typed &= typed - 1;
        }
        long leading = Long.lowestOneBit(typed);
        return Inferred.textBecause(profile.first(classes & ~leading), nameOf(leading));
    }

    private static String nameOf(long valueClass) {
        return requireNonNull(CLASS_NAMES.get(valueClass));
    }

    private static Inferred moment(ColumnProfile profile) {
        if (profile.has(ZONED) && profile.has(UNZONED)) {
            boolean zonedFirst =
                    profile.first(ZONED).line() < profile.first(UNZONED).line();
            return Inferred.textBecause(
                    profile.first(zonedFirst ? UNZONED : ZONED),
                    zonedFirst ? "times with a zone" : "times without a zone");
        }
        return Inferred.as(
                profile.has(ZONED) ? DataType.TIMESTAMPTZ : profile.has(CLOCK) ? DataType.TIMESTAMP : DataType.DATE);
    }

    private static Inferred number(ColumnProfile profile, DecimalMark mark, boolean chosenMark) {
        boolean codes = !profile.has(PLAINLY_NUMBER)
                || (profile.has(PLUS_WHOLE) && !profile.has(NEGATIVE | FRACTION))
                || (profile.has(BARE_EXPONENT) && !profile.has(FRACTION | EXPONENT));
        if (codes) {
            return Inferred.as(DataType.TEXT);
        }
        long otherMark = mark == DecimalMark.POINT ? NEEDS_COMMA : NEEDS_POINT;
        if (profile.has(otherMark) && (chosenMark || profile.has((NEEDS_POINT | NEEDS_COMMA) & ~otherMark))) {
            return Inferred.textBecause(profile.first(otherMark), "numbers with a decimal " + Words.of(mark));
        }
        List<Map.Entry<Integer, Witness>> units = profile.units();
        if (units.size() > 1 || (units.size() == 1 && profile.has(NO_UNIT))) {
            boolean bareFirst = profile.has(NO_UNIT) && profile.first(NO_UNIT).equals(profile.first(NUMBER));
            Witness other = bareFirst
                    ? units.getFirst().getValue()
                    : units.size() > 1 ? units.get(1).getValue() : profile.first(NO_UNIT);
            return Inferred.textBecause(
                    other,
                    bareFirst
                            ? "plain numbers"
                            : "amounts in " + Units.sign(units.getFirst().getKey()));
        }
        boolean floating = profile.has(EXPONENT | BARE_EXPONENT | NOT_FINITE);
        if (floating && !profile.has(BEYOND_DOUBLE)) {
            return Inferred.as(DataType.DOUBLE);
        }
        Digits digits = profile.digits(mark);
        if (!floating && digits.scale() == 0 && !profile.has(BEYOND_LONG) && units.isEmpty()) {
            return Inferred.as(DataType.INTEGER);
        }
        Optional<DataType.Decimal> decimal = DataType.Decimal.holding(digits.whole(), digits.scale());
        if (decimal.isPresent() && !profile.has(NOT_FINITE)) {
            return Inferred.as(decimal.get());
        }
        return profile.has(BEYOND_DOUBLE)
                ? Inferred.textBecause(profile.first(BEYOND_DOUBLE), "numbers that one type can hold whole")
                : Inferred.as(DataType.TEXT);
    }
}
