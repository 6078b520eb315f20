package dev.loadbay.core.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.option.DateOrder;
import java.text.Normalizer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MomentParserTest {
    private final MomentParser parser = new MomentParser();

    private boolean parse(String text) {
        Cells cell = Cells.of(CellKind.TEXT, text);
        return parser.parse(cell.bytes(), cell.spans()[0]);
    }

    @Test
    void calendarAgreesWithTheJdkOnEveryDay() {
        for (LocalDate day = LocalDate.of(1, 1, 1); day.getYear() < 10_000; day = day.plusDays(1)) {
            if (Days.of(day.getYear(), day.getMonthValue(), day.getDayOfMonth()) != day.toEpochDay()) {
                throw new AssertionError(day.toString());
            }
        }
        assertThat(List.of(Days.of(1900, 2, 29), Days.of(2026, 4, 31), Days.of(2024, 1, 32), Days.of(2026, 13, 1)))
                .containsOnly(Days.INVALID);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            uuuu-MM-dd HH:mm:ss                | DMY
            uuuu-MM-dd'T'HH:mm:ss.SSSSSSXXX    | DMY
            uuuu/M/d H:mm:ss                   | MDY
            dd/MM/uuuu HH:mm:ss                | DMY
            dd.MM.uuuu HH:mm:ss xx             | DMY
            M/d/uuuu h:mm:ss a                 | MDY
            d MMM uuuu, HH:mm:ss               | MDY
            MMMM d, uuuu 'at' h:mm:ssa         | DMY
            EEE, dd-MMM-uuuu HH:mm:ss Z        | DMY
            """)
    void readsWhatTheJdkWrites(String pattern, DateOrder order) {
        DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.US);
        Random random = new Random(pattern.hashCode());
        for (int round = 0; round < 2000; round++) {
            int nanos = pattern.contains("SSS") ? 1000 * random.nextInt(1_000_000) : 0;
            OffsetDateTime moment = Instant.ofEpochSecond(random.nextLong(-5_000_000_000L, 7_000_000_000L), nanos)
                    .atOffset(ZoneOffset.ofTotalSeconds(900 * random.nextInt(-48, 56)));
            String text = format.format(moment);
            assertThat(parse(text)).as(text).isTrue();
            assertThat((long) parser.day(order))
                    .as(text)
                    .isEqualTo(moment.toLocalDate().toEpochDay());
            assertThat(parser.microsOfDay())
                    .as(text)
                    .isEqualTo(moment.toLocalTime().toNanoOfDay() / 1000);
            if (pattern.matches(".*[XxZ]")) {
                assertThat(parser.offsetSeconds())
                        .as(text)
                        .isEqualTo(moment.getOffset().getTotalSeconds());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"de-DE", "de-AT", "de-CH", "fr-FR", "es-ES", "es-MX", "it-IT", "nl-NL", "pt-BR", "pt-PT"})
    void readsTheMonthsAndWeekdaysOfOtherLanguages(String language) {
        Locale locale = Locale.forLanguageTag(language);
        List<DateTimeFormatter> formats = List.of(
                DateTimeFormatter.ofLocalizedDate(FormatStyle.FULL),
                        DateTimeFormatter.ofLocalizedDate(FormatStyle.LONG),
                DateTimeFormatter.ofPattern("d MMM uuuu"), DateTimeFormatter.ofPattern("dd-LLL-uu"));
        for (LocalDate day = LocalDate.of(2026, 1, 1); day.getYear() == 2026; day = day.plusDays(13)) {
            for (DateTimeFormatter format : formats) {
                String text = format.withLocale(locale).format(day);
                for (String spelled :
                        List.of(text, text.toUpperCase(locale), Normalizer.normalize(text, Normalizer.Form.NFD))) {
                    assertThat(parse(spelled)).as(spelled).isTrue();
                    assertThat((long) parser.day(DateOrder.MDY)).as(spelled).isEqualTo(day.toEpochDay());
                }
            }
        }
    }

    @Test
    void fastPathAgreesWithTheGeneralOne() {
        Random random = new Random(2);
        List<String> seeds = List.of(
                "2026-03-31",
                "2024-02-29 23:59:59",
                "31/03/2026",
                "01.02.2026T00:00:00",
                "12-11-1999 08:30:00",
                "2026-03-31T08:30:00Z",
                "2026-03-31T00:00:00.010+02:00",
                "2026-03-31 08:30:00.123456-11:30",
                "31/03/2026 08:30:00.5",
                "3/4/2026",
                "12/4/2026 0:05",
                "3/14/2026 1:05:09 PM",
                "1/1/2026 12:00 AM",
                "3/4/2026 13:05:09");
        int taken = 0;
        for (int round = 0; round < 100_000; round++) {
            char[] text = seeds.get(round % seeds.size()).toCharArray();
            text[random.nextInt(text.length)] = "0123456789-/.: TaZ+APM".charAt(random.nextInt(22));
            Cells cell = Cells.of(CellKind.TEXT, new String(text));
            if (parser.parsePadded(cell.bytes(), cell.spans()[0])
                    || parser.parseSlashed(cell.bytes(), cell.spans()[0])) {
                List<Object> fast = result();
                assertThat(parser.parseAny(cell.bytes(), cell.spans()[0]))
                        .as(new String(text))
                        .isTrue();
                assertThat(result()).as(new String(text)).isEqualTo(fast);
                taken++;
            }
        }
        assertThat(taken).isGreaterThan(10_000);
    }

    private List<Object> result() {
        return List.of(
                parser.traits(),
                parser.isIso(),
                parser.microsOfDay(),
                (parser.traits() & Traits.ZONED) == 0 ? 0 : parser.offsetSeconds(),
                Arrays.stream(DateOrder.values()).map(parser::day).toList());
    }

    @Test
    void twoDigitYearsFallWithinEightyBackAndTwentyAhead() {
        int now = Year.now(ZoneOffset.UTC).getValue();
        for (int year : List.of(now - 79, now, now + 20)) {
            assertThat(parse("25/12/" + Integer.toString(year).substring(2))).isTrue();
            assertThat(LocalDate.ofEpochDay(parser.day(DateOrder.DMY))).isEqualTo(LocalDate.of(year, 12, 25));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-02-30",
                "2026-03",
                "1.2.3",
                "10.4.17",
                "2024.1.3",
                "33_11_2",
                "mk-14",
                "May",
                "March 2026",
                "5 May",
                "24:00:00",
                "10:61",
                "13:00 PM",
                "2026-03-31 10:00:00.1234567",
                "2026-03-31 10:00 CET",
                "2026-03-31x",
                "12/31-2026",
                "0000-00-00",
                "1/2/3",
                "10:00:00+02"
            })
    void refusesWhatIsNoMomentOrWouldBeCut(String text) {
        assertThat(parse(text)).isFalse();
    }
}
