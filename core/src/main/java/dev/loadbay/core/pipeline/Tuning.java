package dev.loadbay.core.pipeline;

/**
 * How the pipeline goes about its work. None of this changes what is stored.
 *
 * @param sampleCells how many cells the first guess at the types is made from
 * @param previewRows how many converted rows the outcome shows
 * @param glances whether it reads only the file's start, and so neither judges nor commits
 */
public record Tuning(int threads, int sampleCells, int previewRows, boolean glances) {
    /** Each worker holds a few megabytes, and more than this many only wait for the destination. */
    private static final int MOST_THREADS = 16;

    private static final int SAMPLE_CELLS = 10_000;

    public Tuning(int threads, int sampleCells, int previewRows) {
        this(threads, sampleCells, previewRows, false);
    }

    public static Tuning withPreview(int rows) {
        return new Tuning(Math.min(Runtime.getRuntime().availableProcessors(), MOST_THREADS), SAMPLE_CELLS, rows);
    }

    public static Tuning glance(int rows) {
        return new Tuning(1, SAMPLE_CELLS, rows, true);
    }
}
