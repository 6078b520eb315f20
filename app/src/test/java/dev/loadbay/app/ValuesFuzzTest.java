package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.convert.Adjustment;
import dev.loadbay.core.convert.ColumnConverter;
import dev.loadbay.core.convert.Edits;
import dev.loadbay.core.convert.Notation;
import dev.loadbay.core.option.DateOrder;
import dev.loadbay.core.option.DecimalMark;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.Classifier;
import dev.loadbay.core.value.Units;
import dev.loadbay.core.value.ValueWriter;
import dev.loadbay.workspace.Home;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/**
 * The fuzz target for values and small languages. An input is a byte of choices and a text, which is read as a cell of
 * each type, as an option's value, and as a connection's URL, to which nothing connects.
 */
public class ValuesFuzzTest {
    private static final List<DataType> TYPES = List.of(
            DataType.INTEGER,
            new DataType.Decimal(18, 4),
            new DataType.Decimal(38, 12),
            DataType.DOUBLE,
            DataType.BOOLEAN,
            DataType.DATE,
            DataType.TIME,
            DataType.TIMESTAMP,
            DataType.TIMESTAMPTZ,
            DataType.JSON,
            DataType.BINARY,
            DataType.UUID);
    private static final Home HOME = new Home(Path.of("never-opened"));
    private static final List<String> SEEDS =
            """
            -9223372036854775808
            (1,234.50)
            1 234,5 €
            −1.5e-7
            12%
            TRUE
            2026-03-31
            08:30:00.123456
            2026-03-31T08:30:00.5
            2026-03-31T08:30:00+02:00
            Tue, 31-Mar-26 8:30 PM
            March 31, 2026 at 10:00:00 GMT
            {"a":[1,"\\u00e9"]}
            YWI=
            fe7bc30b-4ce8-4c5e-b67c-2234a2d38e66
            price=decimal(12, 2)
            status:Cancelled=void
            64MiB
            Europe/Rome
            {"recipe":1,"options":{"null":["NA"],"type":["a=date"],"mode":["upsert"]}}
            postgresql://me:p%40ss@127.0.0.1:5432/db?sslmode=require&sslrootcert=ca.pem&schema=s
            mysql://me@[::1]/db
            sqlite:a.db
            duckdb://a.db
            iceberg:lake
            sqlite:no\0path
            iceberg+http://id:secret@127.0.0.1:8181/catalog?warehouse=w
            """.lines().map(text -> "\0" + text).toList();

    @Test
    void seedsPassAndShowEveryType() {
        SEEDS.forEach(seed -> fuzzerTestOneInput(seed.getBytes(UTF_8)));
        assertThat(TYPES)
                .allMatch(type ->
                        SEEDS.stream().anyMatch(seed -> convert(seed.substring(1), type, Notation.PLAIN) != null));
    }

    public static void fuzzerInitialize(String[] corpus) throws IOException {
        for (int i = 0; i < SEEDS.size(); i++) {
            Files.writeString(Path.of(corpus[0], "seed-" + i), SEEDS.get(i));
        }
    }

    public static void fuzzerTestOneInput(byte[] input) {
        if (input.length == 0) {
            return;
        }
        int choices = input[0] & 0xFF;
        String text = new String(input, 1, input.length - 1, UTF_8);
        Notation notation = new Notation(
                DateOrder.values()[choices % 3],
                choices % 2 == 0 ? DecimalMark.POINT : DecimalMark.COMMA,
                choices % 7 == 6 ? Units.PERCENT : Units.NONE,
                ZoneOffset.UTC,
                Adjustment.NONE);
        for (DataType type : TYPES) {
            String stored = convert(text, type, notation);
            if (stored != null) {
                assertThat(convert(stored, type, Notation.PLAIN))
                        .as("%s as %s, read again", text, type)
                        .isEqualTo(stored);
                agreesWithTheJdk(text, type, notation, stored);
            }
        }
        refusesAsUsage(() ->
                Options.NONE.with(Option.all().get(choices % Option.all().size()), text));
        refusesAsUsage(() -> {
            String address = BuiltIn.ADAPTERS.connector(text, null, HOME).address();
            assertThat(BuiltIn.ADAPTERS.connector(address, null, HOME).address())
                    .isEqualTo(address);
        });
    }

    /** Null for an empty or a bad cell. */
    private static String convert(String text, DataType type, Notation notation) {
        Column column = new ColumnConverter(
                        SourceColumn.untyped("c"), type, notation, false, Edits.NONE, new Classifier())
                .convert(Cells.of(CellKind.TEXT, text), new long[1], 1);
        return ValueWriter.text(type, column, 0);
    }

    private static void agreesWithTheJdk(String text, DataType type, Notation notation, String stored) {
        boolean plain = notation.mark() == DecimalMark.POINT && notation.unit() == Units.NONE;
        String iso = stored.replace(' ', 'T');
        if (type == DataType.DATE) {
            agree(text, iso, LocalDate::parse);
        } else if (type == DataType.TIME) {
            agree(text, iso, LocalTime::parse);
        } else if (type.equals(DataType.TIMESTAMP)) {
            agree(text, iso, LocalDateTime::parse);
        } else if (type.equals(DataType.TIMESTAMPTZ)) {
            agree(text, iso, moment -> OffsetDateTime.parse(moment).toInstant());
        } else if (plain && type.equals(DataType.DOUBLE)) {
            agree(text, stored, Double::valueOf);
        } else if (plain && type.isNumber()) {
            agree(text, stored, number -> new BigDecimal(number).stripTrailingZeros());
        }
    }

    /** If the JDK reads the text, it reads the same value from what was stored. */
    private static void agree(String text, String stored, Function<String, Object> jdk) {
        Object expected;
        try {
            expected = jdk.apply(text);
        } catch (NumberFormatException | DateTimeParseException _) {
            return;
        }
        assertThat(jdk.apply(stored)).as(text).isEqualTo(expected);
    }

    private static void refusesAsUsage(Runnable reading) {
        try {
            reading.run();
        } catch (RuntimeException failure) {
            assertThat(Refusal.of(failure).code()).as("%s", failure).isEqualTo(Code.USAGE);
        }
    }
}
