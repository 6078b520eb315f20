package dev.loadbay.formats.text;

/** Keeps the buffers that a huge row has outgrown from piling up. */
public final class HugeRows {
    private static final int HUGE = 1 << 24;

    private HugeRows() {}

    /**
     * Call before allocating for a text of this size. The launcher's collector would rather grow the heap than look
     * for large arrays that are dead. Ordinary chunks are far smaller, and never pay for this.
     */
    public static void makeRoomFor(int size) {
        if (size >= HUGE) {
            System.gc();
        }
    }
}
