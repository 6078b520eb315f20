package dev.loadbay.core.load;

/** What became of a file's rows. Rows read are always the sum of the others. */
public record RowCounts(long read, long inserted, long updated, long skipped, long rejected) {
    public static final RowCounts NONE = new RowCounts(0, 0, 0, 0, 0);

    public static RowCounts of(long inserted, long updated, long skipped, long rejected) {
        return new RowCounts(inserted + updated + skipped + rejected, inserted, updated, skipped, rejected);
    }
}
