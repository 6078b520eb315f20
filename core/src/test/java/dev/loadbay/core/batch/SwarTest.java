package dev.loadbay.core.batch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Each bit trick against its plain version. */
class SwarTest {
    private final Random random = new Random(1);

    private byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }

    @Test
    void findsBytesAboveNineAndGathersTheirBits() {
        for (int round = 0; round < 5000; round++) {
            byte[] bytes = randomBytes(8);
            bytes[round % 8] = (byte) (round / 8 % 12);
            long expected = 0;
            for (int i = 0; i < 8; i++) {
                expected |= (bytes[i] & 0xFF) > 9 ? 1L << i : 0;
            }
            assertThat(Swar.gatherHighBits(Swar.aboveNine(Swar.word(bytes, 0)))).isEqualTo(expected);
        }
    }

    @Test
    void joinsEightDigits() {
        for (int round = 0; round < 5000; round++) {
            int number = random.nextInt(100_000_000);
            assertThat(Swar.joinDigits(
                            Swar.wordOf(Integer.toString(100_000_000 + number).substring(1)) ^ Swar.ZERO_DIGITS))
                    .isEqualTo(number);
        }
    }

    @Test
    void skipsAsciiAndCopiesAtAnyLength() {
        for (int length = 0; length < 70; length++) {
            byte[] text = new byte[100];
            text[3 + length] = (byte) 0xC3;
            assertThat(Swar.skipAscii(text, 3, 90)).isEqualTo(3 + length);
            assertThat(Swar.skipAscii(text, 0, length)).isEqualTo(length);

            byte[] source = randomBytes(100);
            Swar.copy(source, 5, text, 2, length);
            assertThat(Arrays.copyOfRange(text, 2, 2 + length)).isEqualTo(Arrays.copyOfRange(source, 5, 5 + length));
        }
    }
}
