package dev.loadbay.core.pipeline;

import java.util.List;

/** Keeps the rejects of one import. Calls come one at a time, in file order. */
public interface RejectLog {
    RejectLog NONE = new RejectLog() {
        @Override
        public void add(List<Reject> rejects) {}

        @Override
        public void clear() {}
    };

    void add(List<Reject> rejects);

    /** Forgets what was added, because the file is being read again. */
    void clear();
}
