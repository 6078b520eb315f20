package dev.loadbay.core.read;

import java.io.IOException;

/**
 * Thrown by a reader that meets what the file's start did not show, such as another encoding or a new JSON key. The
 * pipeline stops the scan, runs {@link #revise} once, and starts again. The revision must settle the matter for the
 * whole file.
 */
public final class LayoutChanged extends RuntimeException {
    /** Brings the source's layout up to date. No scan is open while it runs. */
    public interface Revision {
        void run() throws IOException;
    }

    private final Revision revision;

    public LayoutChanged(Revision revision) {
        super(null, null, false, false);
        this.revision = revision;
    }

    public void revise() throws IOException {
        revision.run();
    }
}
