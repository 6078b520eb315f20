package dev.loadbay.core.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies.EmptyText;
import java.util.Arrays;

/** Applies {@code --null} and {@code --empty-text} to cells before they are converted. */
public final class NullRules {
    private static final long EMPTY_STRING = Cells.span(CellKind.TEXT, 0, 0);

    private final byte[][] words;
    private final EmptyText emptyText;

    public NullRules(Options options) {
        words = options.all(Option.NULL).stream()
                .map(word -> word.strip().getBytes(UTF_8))
                .toArray(byte[][]::new);
        emptyText = options.find(Option.EMPTY_TEXT).orElse(EmptyText.AS_WRITTEN);
    }

    /** The cells with the rules applied. The given ones are left as they are, for rejects to show. */
    Cells apply(Cells cells, int rowCount, boolean intoText) {
        if (words.length == 0 && emptyText == EmptyText.AS_WRITTEN) {
            return cells;
        }
        long[] spans = Arrays.copyOf(cells.spans(), rowCount);
        for (int row = 0; row < rowCount; row++) {
            if (spans[row] == Cells.NULL) {
                spans[row] = emptyText == EmptyText.EMPTY && intoText ? EMPTY_STRING : Cells.NULL;
            } else if ((emptyText == EmptyText.NULL && Cells.length(spans[row]) == 0)
                    || isWord(cells.bytes(), spans[row])) {
                spans[row] = Cells.NULL;
            }
        }
        return new Cells(cells.bytes(), spans);
    }

    private boolean isWord(byte[] bytes, long cell) {
        long span = Cells.trimmed(bytes, cell);
        int start = Cells.start(span);
        for (byte[] word : words) {
            if (word.length == Cells.length(span)
                    && Arrays.equals(word, 0, word.length, bytes, start, start + word.length)) {
                return true;
            }
        }
        return false;
    }
}
