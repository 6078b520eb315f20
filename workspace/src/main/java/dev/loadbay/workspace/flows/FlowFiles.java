package dev.loadbay.workspace.flows;

import dev.loadbay.core.Sql;
import dev.loadbay.workspace.state.StateStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The originals that flows keep, for their sources and their past runs. It checks no permission. */
public record FlowFiles(Sql sql) {
    /**
     * One of them.
     *
     * @param flow its flow's name
     * @param isSource whether the flow still reads it
     * @param runs the imports that were made from it
     */
    public record Kept(String flow, FlowSource.Original file, boolean isSource, Set<String> runs) {
        public String key() {
            return file.key();
        }
    }

    public List<Kept> list() {
        FlowStore store = new FlowStore(sql);
        List<Kept> all = new ArrayList<>();
        for (Flow flow : store.list()) {
            Map<FlowSource.Original, Kept> kept = new HashMap<>();
            flow.sources()
                    .forEach(source -> kept.put(
                            source.original(), new Kept(flow.name(), source.original(), true, new HashSet<>())));
            for (FlowStore.Run run : store.runs(flow.id(), 0, Integer.MAX_VALUE)) {
                for (FlowSource.Original file : run.files().values()) {
                    kept.computeIfAbsent(file, _ -> new Kept(flow.name(), file, false, new HashSet<>()))
                            .runs()
                            .add(run.importId());
                }
            }
            all.addAll(kept.values());
        }
        return all;
    }

    /** Takes deleted files out of the runs that had them. */
    public void forget(Set<String> keys) {
        FlowStore store = new FlowStore(sql);
        for (Flow flow : keys.isEmpty() ? List.<Flow>of() : store.list()) {
            StateStore.inTransaction(sql, () -> {
                for (FlowStore.Run run : store.runs(flow.id(), 0, Integer.MAX_VALUE)) {
                    Map<String, FlowSource.Original> left = new LinkedHashMap<>(run.files());
                    if (left.values().removeIf(file -> keys.contains(file.key()))) {
                        store.saveRun(flow.id(), new FlowStore.Run(run.importId(), run.sql(), left));
                    }
                }
            });
        }
    }
}
