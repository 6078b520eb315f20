package dev.loadbay.workspace.flows;

import dev.loadbay.core.Job;
import dev.loadbay.core.Scratch;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.pipeline.Tuning;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.TableName;
import dev.loadbay.duckdb.Sandbox;
import dev.loadbay.duckdb.Select;
import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.Grid;
import dev.loadbay.workspace.Tables;
import dev.loadbay.workspace.access.Permissions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The SQL of someone who may view only some of a database's tables. It never reaches that database: it runs in a sandbox,
 * over copies of the viewable tables that it names.
 */
public record ViewerQuery(Flows flows, Connection connection, Job job) {
    public Grid run(String sql, int rows) throws IOException {
        try (Scratch scratch = new Scratch();
                Sandbox sandbox = new Sandbox(flows.limits(), job)) {
            Select query = sandbox.parse(sql);
            Tables tables = new Tables(flows.workspace(), connection, flows.limits(), job);
            try (Destination destination = tables.open(Destination.Access.READ)) {
                for (TableName name : viewable(query, tables.list(destination), destination.defaultSchema())) {
                    sandbox.checkpoint();
                    Path copy = scratch.newFile();
                    try (Source stored = destination.read(tables.find(destination, name.toString()))) {
                        flows.output(copy).exportOrRefuse(stored, job);
                    }
                    sandbox.offer(name, copy);
                }
                sandbox.useSchema(destination.defaultSchema());
            }
            return sandbox.read(query, result -> Grid.of(result, Tuning.glance(rows), job));
        }
    }

    /** A table that is not shared is refused just as one that does not exist. */
    private static Set<TableName> viewable(Select query, List<Tables.ListedTable> shared, String defaultSchema) {
        Set<TableName> found = new LinkedHashSet<>();
        for (TableName named : query.tables()) {
            TableName wanted = named.schema().isEmpty() ? new TableName(defaultSchema, named.name()) : named;
            Optional<TableName> match = shared.stream()
                    .map(table -> new TableName(table.schema(), table.name()))
                    .filter(table -> table.toString().equalsIgnoreCase(wanted.toString()))
                    .max(Comparator.comparing(wanted::equals));
            found.add(match.orElseThrow(() -> Permissions.unseenTable(wanted)));
        }
        return found;
    }
}
