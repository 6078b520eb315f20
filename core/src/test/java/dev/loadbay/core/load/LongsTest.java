package dev.loadbay.core.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LongsTest {
    /** From 131,072 on they are in a file. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 131_071, 131_072, 300_001})
    void keepsAndFindsEveryNumber(int count) {
        long[] even = LongStream.range(0, count).map(i -> 2 * i).toArray();
        Longs.Builder builder = new Longs.Builder();
        LongStream.of(even).forEach(builder::add);
        Longs longs = builder.build();
        assertThat(longs.stream(0, longs.size()).toArray()).isEqualTo(even);
        assertThat(LongStream.range(-1, 2L * count + 1).filter(longs::contains).toArray())
                .isEqualTo(even);
        assertThat(longs.indexFrom(2L * count - 1)).isEqualTo(count);
    }
}
