package dev.loadbay.workspace.service;

import dev.loadbay.core.Refusal;
import dev.loadbay.workspace.state.HistoryEntry;

/** Hears what a server does, for its log and its metrics. Calls come from any thread. */
public interface Observer {
    void imported(HistoryEntry entry);

    /** Work that no request was waiting for has ended with this. */
    void failed(Refusal refusal);
}
