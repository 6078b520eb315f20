package dev.loadbay.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.batch.ByteSink;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.junit.jupiter.api.Test;

class RunsTest {
    @Test
    void readsWhatTheLibraryWritesInPiecesOfAnySize() throws IOException {
        Random random = new Random(1);
        for (int width = 0; width <= Integer.SIZE; width++) {
            int[] numbers = new int[3000];
            ByteSink bytes = new ByteSink();
            try (var encoder =
                    new RunLengthBitPackingHybridEncoder(width, 64, 1 << 16, new HeapByteBufferAllocator())) {
                for (int i = 0; i < numbers.length; i++) {
                    boolean repeats = i > 0 && i / 100 % 2 == 0 && random.nextInt(30) > 0;
                    numbers[i] = repeats ? numbers[i - 1] : (int) random.nextLong(1L << width);
                    encoder.writeInt(numbers[i]);
                }
                encoder.toBytes().writeAllTo(bytes);
            }
            Runs runs = new Runs(bytes.bytes(), 0, bytes.size(), width);
            for (int done = 0; done < numbers.length; ) {
                int[] piece = new int[Math.min(numbers.length - done, 1 + random.nextInt(40))];
                if (runs.skipRun(numbers[done], piece.length)) {
                    Arrays.fill(piece, numbers[done]);
                } else {
                    runs.read(piece, piece.length);
                }
                assertThat(piece).isEqualTo(Arrays.copyOfRange(numbers, done, done + piece.length));
                done += piece.length;
            }
        }
    }
}
