package dev.loadbay.core.convert;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.BatchBuilder;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.option.DecimalMark;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.Classifier;
import dev.loadbay.core.value.Units;
import dev.loadbay.core.value.ValueWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NumberConversionTest {
    private static final List<DataType> TYPES = List.of(
            DataType.INTEGER,
            new DataType.Whole(-128, 127),
            new DataType.Whole(0, 65_535),
            new DataType.Decimal(5, 2),
            new DataType.Decimal(18, 4),
            new DataType.Decimal(38, 0),
            new DataType.Decimal(38, 12),
            DataType.DOUBLE);

    /** Each cell's value, or the problem with it. */
    private static List<String> convert(DataType type, Notation notation, List<String> texts) {
        BatchBuilder builder = new BatchBuilder(1);
        for (int row = 0; row < texts.size(); row++) {
            builder.put(0, CellKind.TEXT, texts.get(row));
            builder.endRow(row);
        }
        Batch batch = builder.build(0, 1);
        ColumnConverter converter =
                new ColumnConverter(SourceColumn.untyped("n"), type, notation, false, Edits.NONE, new Classifier());
        Column column = converter.convert(batch.columns().getFirst(), batch.lines(), texts.size());
        List<String> results = new ArrayList<>();
        for (int row = 0; row < texts.size(); row++) {
            results.add(ValueWriter.text(type, column, row));
        }
        for (int i = 0; i < converter.misfits().count(); i++) {
            results.set(
                    converter.misfits().row(i), converter.misfits().problem(i).name());
        }
        return results;
    }

    @Test
    void everyNumberIsStoredExactlyOrIsBad() {
        for (int seed = 0; seed < 160; seed++) {
            Random random = new Random(seed);
            DataType type = TYPES.get(seed % (TYPES.size() - 1));
            boolean comma = random.nextBoolean();
            int mostBits = List.of(8, 24, 66, 130).get(random.nextInt(4));
            List<BigDecimal> numbers = Stream.generate(() -> new BigDecimal(
                            new BigInteger(1 + random.nextInt(mostBits), random),
                            random.nextInt(2) * random.nextInt(6)))
                    .map(number -> random.nextInt(3) == 0 ? number.negate() : number)
                    .limit(500)
                    .toList();
            List<String> texts =
                    numbers.stream().map(number -> spell(number, comma, random)).toList();
            List<String> results = convert(
                    type,
                    new Notation(
                            null, comma ? DecimalMark.COMMA : DecimalMark.POINT, 0, ZoneOffset.UTC, Adjustment.NONE),
                    texts);
            for (int row = 0; row < texts.size(); row++) {
                assertThat(results.get(row))
                        .as("seed %d, %s into %s", seed, texts.get(row), type)
                        .isEqualTo(expected(numbers.get(row), type));
            }
        }
    }

    private static String spell(BigDecimal number, boolean comma, Random random) {
        String digits =
                String.format(Locale.US, (random.nextBoolean() ? "%,." : "%.") + number.scale() + "f", number.abs());
        String grouping = List.of(comma ? "." : ",", " ", "'", "\u00a0").get(random.nextInt(4));
        digits = digits.replace(",", "_").replace('.', comma ? ',' : '.').replace("_", grouping);
        return number.signum() >= 0
                ? digits
                : List.of("-" + digits, "(" + digits + ")", digits + "-", "−" + digits)
                        .get(random.nextInt(4));
    }

    private static String expected(BigDecimal number, DataType type) {
        int scale = type instanceof DataType.Decimal decimal ? decimal.scale() : 0;
        if (number.stripTrailingZeros().scale() > scale) {
            return "WOULD_ROUND";
        }
        BigDecimal scaled = number.setScale(scale, RoundingMode.UNNECESSARY);
        boolean fits = type instanceof DataType.Whole whole
                ? scaled.unscaledValue().bitLength() < 64 && whole.contains(scaled.longValue())
                : scaled.precision() <= ((DataType.Decimal) type).precision();
        return fits ? scaled.toPlainString() : "OUT_OF_RANGE";
    }

    @Test
    void aCellOfAKnownShapeConvertsAsItWouldAlone() {
        for (int seed = 0; seed < 48; seed++) {
            Random random = new Random(seed);
            DataType type = TYPES.get(seed % TYPES.size());
            Notation notation = new Notation(
                    null,
                    DecimalMark.values()[random.nextInt(2)],
                    seed % 5 == 0 ? Units.PERCENT : Units.NONE,
                    ZoneOffset.UTC,
                    Adjustment.NONE);
            List<String> shapes = List.of(
                    "#",
                    "##",
                    "###",
                    "-##",
                    "#.#",
                    "#,###",
                    "##.###,##",
                    "########",
                    "#########.##",
                    "+#######",
                    "        ##",
                    "-###.######",
                    "#e#",
                    "##%",
                    "#.##%",
                    "$#",
                    "(#)",
                    "");
            List<String> texts = Stream.generate(() -> shapes.get(random.nextInt(shapes.size()))
                            .chars()
                            .mapToObj(sign -> sign == '#'
                                    ? Integer.toString(Math.max(0, random.nextInt(-2, 10)))
                                    : Character.toString(sign))
                            .collect(joining()))
                    .limit(600)
                    .toList();
            assertThat(convert(type, notation, texts))
                    .as("seed %d", seed)
                    .isEqualTo(texts.stream()
                            .map(text -> convert(type, notation, List.of(text)).getFirst())
                            .toList());
        }
    }

    @Test
    void doublesComeBackBitForBit() {
        Random random = new Random(3);
        List<String> texts = random.longs(20_000)
                .mapToDouble(bits -> bits % 3 == 0
                        ? Double.longBitsToDouble(bits)
                        : bits % 3 == 1 ? (bits >> 40) / 1000.0 : (bits >> 11) / 1e14)
                .mapToObj(Double::toString)
                .toList();
        assertThat(convert(DataType.DOUBLE, Notation.PLAIN, texts)).isEqualTo(texts);
    }

    @Test
    void aFloatingColumnRefusesDigitsThatItWouldLose() {
        assertThat(convert(
                        DataType.DOUBLE,
                        Notation.PLAIN,
                        List.of(
                                "9007199254740993",
                                "1e400",
                                "1e-400",
                                "0.12345678901234567890",
                                "1.000000000000000056e-01",
                                "-inf")))
                .containsExactly("WOULD_ROUND", "WOULD_ROUND", "WOULD_ROUND", "WOULD_ROUND", "0.1", "-Infinity");
        assertThat(convert(new DataType.Floating(true), Notation.PLAIN, List.of("0.1", "16777217", "1.23456789")))
                .containsExactly("0.1", "WOULD_ROUND", "WOULD_ROUND");
    }

    @Test
    void theEndsOfTheIntegersFit() {
        assertThat(convert(
                        DataType.INTEGER,
                        Notation.PLAIN,
                        List.of(
                                "9223372036854775807",
                                "-9223372036854775808",
                                "9223372036854775808",
                                "5.00",
                                "1e+05",
                                "12E3",
                                "0420",
                                "NaN")))
                .containsExactly(
                        "9223372036854775807",
                        "-9223372036854775808",
                        "OUT_OF_RANGE",
                        "5",
                        "100000",
                        "CODE",
                        "CODE",
                        "NOT_A_NUMBER");
    }
}
