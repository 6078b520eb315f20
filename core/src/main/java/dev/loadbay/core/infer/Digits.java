package dev.loadbay.core.infer;

import dev.loadbay.core.option.DecimalMark;
import dev.loadbay.core.value.NumberParser;

/** The most digits that a column's numbers have under one decimal mark. */
public final class Digits {
    private int whole;
    private int scale;
    private int neededScale;

    /** Returns whether anything may have grown. */
    boolean add(NumberParser number, DecimalMark mark) {
        int written = number.scale(mark);
        if ((number.wholeDigits(mark) > whole || written > neededScale) && number.allows(mark)) {
            whole = Math.max(whole, number.wholeDigits(mark));
            scale = Math.max(scale, written);
            neededScale = Math.max(neededScale, number.neededScale(mark));
            return true;
        }
        return false;
    }

    /** Returns whether anything grew. */
    boolean merge(Digits other) {
        boolean grows = other.whole > whole || other.scale > scale || other.neededScale > neededScale;
        whole = Math.max(whole, other.whole);
        scale = Math.max(scale, other.scale);
        neededScale = Math.max(neededScale, other.neededScale);
        return grows;
    }

    void shift(int moreWhole, int moreScale, int mostScale) {
        // Rounding up can carry into a further digit.
        whole = Math.max(0, whole + moreWhole) + (neededScale + moreScale > mostScale ? 1 : 0);
        scale = Math.clamp((long) scale + moreScale, 0, mostScale);
        neededScale = Math.clamp((long) neededScale + moreScale, 0, mostScale);
    }

    public int whole() {
        return whole;
    }

    /** Decimals as written: 2 for 5.00. */
    public int scale() {
        return scale;
    }

    /** Decimals that cannot be dropped: 0 for 5.00. */
    public int neededScale() {
        return neededScale;
    }
}
