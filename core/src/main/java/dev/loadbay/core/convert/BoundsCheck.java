package dev.loadbay.core.convert;

import dev.loadbay.core.Json;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Swar;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.table.Bound;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;

/** Holds converted values to the {@link Bound}s of their column. */
final class BoundsCheck {
    private static final JsonFactory STRICT_JSON = Json.factory()
            .rebuild()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private BoundsCheck() {}

    /** The column with NULL for each value that is out of bounds. The given one, which may be the file's, stays. */
    static Column apply(List<Bound> bounds, Column column, int rowCount, Misfits misfits) {
        Column checked = column;
        int earlier = misfits.count();
        for (Bound bound : bounds) {
            for (int row = 0; (row = nextMisfit(bound, checked, row, rowCount)) < rowCount; row++) {
                checked = misfits.count() == earlier
                        ? column.picked(IntStream.range(0, rowCount).toArray())
                        : checked;
                checked.setNull(row);
                misfits.add(row, problem(bound));
            }
        }
        return checked;
    }

    private static int nextMisfit(Bound bound, Column column, int from, int rowCount) {
        int row = from;
        if (bound instanceof Bound.NoNul && column instanceof Cells cells) {
            // Every text column in PostgreSQL has this bound, so it gets a loop of its own.
            while (row < rowCount && !hasNul(cells.bytes(), cells.spans()[row])) {
                row++;
            }
            return row;
        }
        while (row < rowCount
                && (column.isNull(row)
                        || (column instanceof Cells cells
                                ? holds(bound, cells, row)
                                : holds(bound, (Values) column, row)))) {
            row++;
        }
        return row;
    }

    private static boolean hasNul(byte[] bytes, long span) {
        long zeros = 0;
        for (int at = Cells.start(span), left = Cells.length(span); left > 0; at += Long.BYTES, left -= Long.BYTES) {
            long word = Swar.word(bytes, at);
            // Only a zero byte borrows when 1 is taken from each byte.
            zeros |= Swar.firstBytes((word - Swar.ONES) & ~word & Swar.HIGH_BITS, Math.min(left, Long.BYTES));
        }
        return zeros != 0;
    }

    private static boolean holds(Bound bound, Cells cells, int row) {
        int size = Cells.length(cells.spans()[row]);
        return switch (bound) {
            case Bound.Length(long most) ->
                size <= most || cells.text(row).codePoints().count() <= most;
            case Bound.Size(long most) -> size <= most;
            case Bound.Repertoire(IntPredicate holds) ->
                cells.text(row).codePoints().allMatch(sign -> sign < 128 || holds.test(sign));
            case Bound.ParsedJson(boolean asDoubles) -> survivesParsing(cells.text(row), asDoubles);
            case Bound.FixedSize(long bytes) -> size == bytes;
            case Bound.Spelling(Predicate<String> keeps) -> keeps.test(cells.text(row));
            case Bound.NoNul _, Bound.NoNan _, Bound.Range _, Bound.Tick _, Bound.Digits _ -> true;
        };
    }

    private static boolean holds(Bound bound, Values values, int row) {
        long value = values.values()[row];
        return switch (bound) {
            case Bound.NoNan(boolean takesInfinity) ->
                takesInfinity
                        ? !Double.isNaN(Double.longBitsToDouble(value))
                        : Double.isFinite(Double.longBitsToDouble(value));
            case Bound.Range(long least, long greatest) ->
                values.isWide() ? least < 0 || values.high()[row] >= 0 : value >= least && value <= greatest;
            case Bound.Tick(long micros) -> value % micros == 0;
            case Bound.Digits(int whole, int scale, boolean single) -> {
                double number = Double.longBitsToDouble(value);
                BigDecimal written = new BigDecimal(single ? Float.toString((float) number) : Double.toString(number))
                        .stripTrailingZeros();
                yield written.scale() <= scale
                        && (written.signum() == 0 || written.precision() - written.scale() <= whole);
            }
            case Bound.Length _,
                    Bound.Size _,
                    Bound.Repertoire _,
                    Bound.ParsedJson _,
                    Bound.NoNul _,
                    Bound.Spelling _,
                    Bound.FixedSize _ -> true;
        };
    }

    private static boolean survivesParsing(String json, boolean asDoubles) {
        try (JsonParser parser = STRICT_JSON.createParser(ObjectReadContext.empty(), json)) {
            for (JsonToken token; (token = parser.nextToken()) != null; ) {
                boolean becomesDouble = asDoubles
                        && token.isNumeric()
                        && (token == JsonToken.VALUE_NUMBER_FLOAT
                                || parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER);
                if (becomesDouble
                        && BigDecimal.valueOf(Double.parseDouble(parser.getString()))
                                        .compareTo(new BigDecimal(parser.getString()))
                                != 0) {
                    return false;
                }
            }
            return true;
        } catch (JacksonException | NumberFormatException _) {
            return false;
        }
    }

    private static Problem problem(Bound bound) {
        return switch (bound) {
            case Bound.Length _, Bound.Size _ -> Problem.TOO_LONG;
            case Bound.Repertoire _ -> Problem.FOREIGN_CHARACTER;
            case Bound.NoNul _ -> Problem.HAS_NUL;
            case Bound.NoNan _, Bound.Range _ -> Problem.OUT_OF_RANGE;
            case Bound.Tick _, Bound.Digits _ -> Problem.TOO_PRECISE;
            case Bound.Spelling _, Bound.FixedSize _ -> Problem.WOULD_CHANGE;
            case Bound.ParsedJson _ -> Problem.JSON_WOULD_CHANGE;
        };
    }
}
