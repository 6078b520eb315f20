package dev.loadbay.core.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.batch.ByteSink;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ValueWriterTest {
    private final ByteSink out = new ByteSink();
    private final ValueWriter writer = new ValueWriter(out, 'T');
    private final Random random = new Random(7);

    private void check(Runnable write, String expected) {
        out.setSize(0);
        write.run();
        if (!out.toString().equals(expected)) {
            assertThat(out.toString()).isEqualTo(expected);
        }
    }

    @Test
    void numbersAreSpelledAsBigDecimalDoes() {
        LongStream ends = LongStream.of(0, 1, -1, 99_999_999, 100_000_000, Long.MIN_VALUE, Long.MAX_VALUE);
        LongStream.concat(ends, random.longs(20_000).map(bits -> bits >> random.nextInt(64)))
                .forEach(unscaled -> {
                    for (int scale : List.of(0, 2, 38, random.nextInt(39))) {
                        check(
                                () -> writer.decimal(unscaled, scale),
                                BigDecimal.valueOf(unscaled, scale).toPlainString());
                    }
                });
    }

    @Test
    void everyDayIsSpelledAsLocalDateDoes() {
        LongStream.range(
                        LocalDate.of(-1, 1, 1).toEpochDay(),
                        LocalDate.of(10_001, 1, 1).toEpochDay())
                .forEach(day ->
                        check(() -> writer.date(day), LocalDate.ofEpochDay(day).toString()));
    }

    @Test
    void timesHaveNoFractionOrThreeDigitsOrSix() {
        for (int second = 0; second < 86_400; second++) {
            int fraction = List.of(0, random.nextInt(1, 1000) * 1000, random.nextInt(1000) * 1000 + 7)
                    .get(second % 3);
            long micros = second * 1_000_000L + fraction;
            String expected = java.time.LocalTime.ofNanoOfDay(micros * 1000).toString();
            check(() -> writer.time(micros), expected.length() == 5 ? expected + ":00" : expected);
        }
        check(() -> writer.time(Days.MICROS_PER_DAY), "24:00:00");
    }
}
