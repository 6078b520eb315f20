package dev.loadbay.workspace.inboxes;

import static java.util.stream.Collectors.toSet;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.plan.Names;
import dev.loadbay.core.table.Table;
import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.Importer;
import dev.loadbay.workspace.Workspace;
import java.util.List;
import java.util.Set;

/** Stops what a person would notice before importing it: a file that belongs elsewhere. */
record Doorkeeper(Workspace workspace, Connection connection) implements Importer.Guard {

    @Override
    public void check(ImportPlan plan) {
        Table table = plan.target().table();
        if (table == null || plan.options().find(Option.NEW_COLUMNS).orElse(null) == Policies.NewColumns.ADD) {
            return;
        }
        // Constants come after the file's columns. A column that gets a second one for its new type is still the
        // table's.
        List<ColumnPlan> ofFile = plan.columns().stream()
                .filter(column -> column.index() < plan.layout().columns().size())
                .toList();
        Set<String> stored = table.columns().stream()
                .map(column -> Names.essence(column.name()))
                .collect(toSet());
        List<String> added = ofFile.stream()
                .filter(ColumnPlan::isNew)
                .map(ColumnPlan::source)
                .filter(header -> !stored.contains(Names.essence(header)))
                .toList();
        int matched = ofFile.size() - added.size();
        if (matched == 0 || (added.size() > matched && plan.unfilled().size() > matched)) {
            throw new Refusal(
                    Code.OTHER_TABLE,
                    "The file has mostly other columns than " + plan.target().name()
                            + (added.isEmpty() ? "" : " (" + Words.quotedList(added) + ")")
                            + ", so it may belong elsewhere. If it belongs here, import it yourself.");
        }
    }
}
