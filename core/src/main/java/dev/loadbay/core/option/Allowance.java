package dev.loadbay.core.option;

import java.math.BigDecimal;

/** A number of rows, given as a count or as a percentage of the rows read. */
public record Allowance(BigDecimal amount, boolean percent) {
    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

    static Allowance parseCountOrShare(String text) {
        return text.endsWith("%") ? parseShare(text) : new Allowance(BigDecimal.valueOf(Parsers.count(text)), false);
    }

    /** A bare 0.1 could mean a tenth or a thousandth, so it needs its percent sign. */
    static Allowance parseShare(String text) {
        if (text.equalsIgnoreCase("off")) {
            return new Allowance(HUNDRED, true);
        }
        if (text.matches("\\d{1,3}(\\.\\d{1,9})?%|\\d{1,3}")) {
            BigDecimal amount = new BigDecimal(text.replace("%", ""));
            if (amount.compareTo(HUNDRED) <= 0) {
                return new Allowance(amount, true);
            }
        }
        throw new IllegalArgumentException("use a percentage such as 10%");
    }

    /** The most rows that it allows of this many. */
    public long of(long total) {
        return (percent ? amount.multiply(BigDecimal.valueOf(total)).movePointLeft(2) : amount).longValue();
    }

    public boolean isExceededBy(long count, long total) {
        return count > of(total);
    }

    @Override
    public String toString() {
        return amount.toPlainString() + (percent ? "%" : "");
    }
}
