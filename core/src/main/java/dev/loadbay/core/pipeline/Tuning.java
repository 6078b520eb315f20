package dev.loadbay.core.pipeline;

/**
 * How the pipeline goes about its work. None of this changes what is stored.
 *
 * @param sampleCells how many cells the first guess at the types is made from
 * @param previewRows how many converted rows the outcome shows
 */
public record Tuning(int threads, int sampleCells, int previewRows) {
    /** Each worker holds a few megabytes, and more than this many only wait for the destination. */
    private static final int MOST_THREADS = 16;

    public static Tuning withPreview(int rows) {
        return new Tuning(Math.min(Runtime.getRuntime().availableProcessors(), MOST_THREADS), 10_000, rows);
    }
}
