package dev.loadbay.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.Words;
import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.Swar;
import dev.loadbay.core.read.Content;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.mozilla.universalchardet.UniversalDetector;

/** The words of a file that are not ASCII, and what the detector library makes of them. */
final class ForeignText {
    private static final int BLOCK = 1 << 16;
    private static final int ENOUGH_MISFITS = 4096;
    private static final int SAMPLE_LENGTH = 12;

    private static final Pattern BESIDE_LATIN = Pattern.compile("(?<=[A-Za-z])\\P{ASCII}|\\P{ASCII}(?=[A-Za-z])");

    /** No Western word has three such characters in a row, though a line or a mask may repeat one. */
    private static final Pattern NOT_WESTERN = Pattern.compile("(\\P{ASCII})(?!\\1)\\P{ASCII}{2,}");

    /** What the detector may answer, and what is read for it. It mistakes lower-case Windows-1251 for the Mac's. */
    private static final Map<String, String> OTHER_SCRIPTS = Map.of(
            "SHIFT_JIS", "windows-31j",
            "EUC-JP", "EUC-JP",
            "GB18030", "GB18030",
            "BIG5", "x-windows-950",
            "EUC-KR", "x-windows-949",
            "WINDOWS-1251", "windows-1251",
            "MACCYRILLIC", "windows-1251");

    private final ByteSink words = new ByteSink();
    private long utf8Characters;
    private long misfits;

    ForeignText(Content content) throws IOException {
        try (Content.Bytes bytes = content.open()) {
            InputStream stream = new BufferedInputStream(bytes.stream());
            ByteSink block = new ByteSink();
            while (misfits < ENOUGH_MISFITS && readWholeWords(stream, block)) {
                addWords(block.bytes(), block.size());
            }
        }
    }

    private static boolean readWholeWords(InputStream stream, ByteSink block) throws IOException {
        block.setSize(0);
        block.setSize(stream.readNBytes(block.reserve(BLOCK), 0, BLOCK));
        for (int next = stream.read(); next >= 0; next = stream.read()) {
            block.write(next);
            if (next < Recoder.FIRST_TRAIL_BYTE || block.size() > 2 * BLOCK) {
                break;
            }
        }
        return block.size() > 0;
    }

    private void addWords(byte[] bytes, int length) {
        for (int end = Swar.skipAscii(bytes, 0, length); end < length; end = Swar.skipAscii(bytes, end, length)) {
            int start = end;
            while (start > 0 && (bytes[start - 1] & 0xFF) >= Recoder.FIRST_TRAIL_BYTE) {
                start--;
            }
            while (end < length && (bytes[end] & 0xFF) >= Recoder.FIRST_TRAIL_BYTE) {
                end++;
            }
            for (char c : new String(bytes, start, end - start, UTF_8).toCharArray()) {
                misfits += c == '\uFFFD' ? 1 : 0;
                utf8Characters += c > 127 && c != '\uFFFD' ? 1 : 0;
            }
            if (words.size() < BLOCK) {
                words.write(bytes, start, end - start);
                words.write(' ');
            }
        }
    }

    boolean isMostlyUtf8() {
        return utf8Characters >= misfits;
    }

    /** The detector's answer, unless it leaves bytes undecoded or puts its letters inside Latin words. */
    Optional<Charset> otherScript() {
        UniversalDetector detector = new UniversalDetector();
        detector.handleData(words.bytes(), 0, words.size());
        detector.dataEnd();
        return Optional.ofNullable(detector.getDetectedCharset())
                .map(OTHER_SCRIPTS::get)
                .map(Charset::forName)
                .filter(charset -> isPlausible(new String(words.bytes(), 0, words.size(), charset)));
    }

    /** Whether Windows-1252 lacks some of the bytes, or would make nonsense of most of the words. */
    boolean isNotWestern() {
        String text = new String(words.bytes(), 0, words.size(), TextEncoding.western());
        return text.indexOf('\uFFFD') >= 0
                || 2L
                                * NOT_WESTERN
                                        .matcher(text)
                                        .results()
                                        .mapToInt(run -> run.group().length())
                                        .sum()
                        > text.chars().filter(c -> c > 127).count();
    }

    /** The first words as this encoding reads them, if it can. */
    Optional<String> sample(Charset charset) {
        String text = new String(words.bytes(), 0, words.size(), charset);
        return text.indexOf('\uFFFD') >= 0
                ? Optional.empty()
                : Optional.of(Words.shortened(text.strip(), SAMPLE_LENGTH));
    }

    private static boolean isPlausible(String text) {
        long foreign = text.chars().filter(c -> c > 127).count();
        long undecoded = text.chars().filter(c -> c == '\uFFFD').count();
        return 20 * undecoded < foreign
                && 2 * BESIDE_LATIN.matcher(text).results().count() < foreign;
    }
}
