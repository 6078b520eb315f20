package dev.loadbay.core.convert;

import dev.loadbay.core.infer.ColumnProfile;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.OptionalInt;

/**
 * The arithmetic that a user has asked for on a column.
 *
 * @param rounds whether a value with too many decimals is rounded, half away from zero
 * @param decimals how many to round to, if fewer than the column holds
 */
public record Adjustment(BigDecimal factor, boolean rounds, OptionalInt decimals) {
    public static final Adjustment NONE = new Adjustment(BigDecimal.ONE, false, OptionalInt.empty());

    public boolean multiplies() {
        return factor.compareTo(BigDecimal.ONE) != 0;
    }

    public boolean isNone() {
        return !rounds && !multiplies();
    }

    /** {@code scale} is the most decimals that the column holds. */
    BigDecimal apply(BigDecimal value, int scale) {
        BigDecimal product = value.multiply(factor);
        int kept = Math.min(scale, decimals.orElse(scale));
        if (!rounds || product.scale() <= kept) {
            return product;
        }
        // Rescaling 1e-999999999 would first build its billion zeros.
        return product.precision() - product.scale() < -kept
                ? BigDecimal.ZERO
                : product.setScale(kept, RoundingMode.HALF_UP);
    }

    /** What the column's numbers look like afterwards. {@code scale} is the most decimals that it may have. */
    public ColumnProfile apply(ColumnProfile profile, int scale) {
        int wholeDigits = factor.precision()
                - factor.scale()
                - (factor.unscaledValue().abs().equals(BigInteger.ONE) ? 1 : 0);
        return isNone()
                ? profile
                : profile.shifted(wholeDigits, factor.scale(), rounds ? decimals.orElse(scale) : Integer.MAX_VALUE);
    }
}
