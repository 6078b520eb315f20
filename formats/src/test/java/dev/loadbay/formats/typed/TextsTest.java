package dev.loadbay.formats.typed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TextsTest {
    @Test
    void agreesWithTheJdkOnWhatIsUtf8() {
        byte[] telling = HexFormat.of().parseHex("007f808f909fa0bfc0c1c2dfe0e1edeff0f1f4f5ff");
        Random random = new Random(1);
        for (int i = 0; i < 300_000; i++) {
            byte[] bytes = new byte[24 + Cells.SLACK];
            Arrays.fill(bytes, (byte) 'a');
            int start = random.nextInt(3);
            int length = random.nextInt(20);
            for (int at = random.nextInt(20), left = random.nextInt(5); left > 0; left--) {
                bytes[at++] = telling[random.nextInt(telling.length)];
            }
            boolean expected = UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes, start, length), CharBuffer.allocate(length), true)
                    .isUnderflow();
            assertThat(Texts.isUtf8(bytes, Cells.span(CellKind.STRING, start, length)))
                    .isEqualTo(expected);
        }
    }
}
