package dev.loadbay.workspace.flows;

import dev.loadbay.core.Json;
import dev.loadbay.core.Sql;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.state.Addresses;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Flows, their runs, and the files on their way in. It checks no permission. */
public record FlowStore(Sql sql) {
    /** What an import was made from. {@code files} is empty if it loaded nothing. */
    public record Run(String importId, String sql, Map<String, FlowSource.Original> files) {}

    private static Flow flow(ResultSet row) throws SQLException {
        return Json.read(row.getString("entry"), Flow.class).in(row.getString("folder"));
    }

    List<Flow> list() {
        return sql.list("SELECT entry, folder FROM flows ORDER BY name", FlowStore::flow);
    }

    Optional<Flow> find(String id) {
        return sql.first("SELECT entry, folder FROM flows WHERE id = ?", FlowStore::flow, id);
    }

    void save(Flow flow) {
        sql.execute(
                "INSERT INTO flows VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET name = excluded.name, folder = excluded.folder, entry = excluded.entry",
                flow.id(),
                flow.name().toLowerCase(Locale.ROOT),
                flow.folder(),
                Json.write(flow));
    }

    void delete(String id) {
        sql.execute("DELETE FROM flow_arrivals WHERE flow = ?", id);
        sql.execute("DELETE FROM flow_runs WHERE flow = ?", id);
        sql.execute("DELETE FROM flows WHERE id = ?", id);
    }

    /** The keys of the files that a flow and its runs need. */
    Set<String> keys(String flow) {
        return Stream.concat(
                        find(flow).stream()
                                .flatMap(found -> found.sources().stream())
                                .flatMap(FlowSource::keys),
                        pastOriginals(flow).map(FlowSource.Original::key))
                .collect(Collectors.toCollection(HashSet::new));
    }

    Stream<FlowSource.Original> pastOriginals(String flow) {
        return runs(flow, 0, Integer.MAX_VALUE).stream().flatMap(run -> run.files().values().stream());
    }

    void saveRun(String flow, Run run) {
        sql.execute(
                "INSERT INTO flow_runs VALUES (?, ?, ?) ON CONFLICT (import_id) DO UPDATE SET entry = excluded.entry",
                run.importId(),
                flow,
                Json.write(run));
    }

    void deleteRun(String importId) {
        sql.execute("DELETE FROM flow_runs WHERE import_id = ?", importId);
    }

    /** Those that are in the history, newest first. */
    List<Run> runs(String flow, long offset, int limit) {
        return sql.list(
                "SELECT r.entry FROM flow_runs r JOIN imports i ON i.id = r.import_id WHERE r.flow = ? ORDER BY i.serial DESC LIMIT "
                        + limit + " OFFSET " + offset,
                row -> Json.read(row.getString(1), Run.class),
                flow);
    }

    /** Whether a run has loaded this table, and not only an earlier one of its name. */
    boolean hasLoaded(String flow, String address, TableName table) {
        return sql.first(
                        "SELECT 1 FROM flow_runs r JOIN imports i ON i.id = r.import_id"
                                + " JOIN placements p ON p.database_id = i.database_id AND p.table_name = i.table_name AND p.since <= i.serial"
                                + " WHERE r.flow = ? AND i.database_id = ? AND i.table_name = ? AND i.loaded LIMIT 1",
                        _ -> true,
                        flow,
                        Addresses.databaseId(address),
                        table.toString())
                .isPresent();
    }

    public long countRuns(String flow) {
        return sql.number(
                "SELECT count(*) FROM flow_runs r JOIN imports i ON i.id = r.import_id WHERE r.flow = ?", flow);
    }

    List<Arrival> arrivals(String flow) {
        return sql.list(
                "SELECT entry FROM flow_arrivals WHERE flow = ? ORDER BY alias",
                row -> Json.read(row.getString(1), Arrival.class).asOf(Instant.now()),
                flow);
    }

    /** It takes the place of any other for that source. */
    public void addArrival(String flow, Arrival arrival) {
        sql.execute(
                "INSERT INTO flow_arrivals VALUES (?, ?, ?, ?) ON CONFLICT (flow, alias) DO UPDATE SET id = excluded.id, entry = excluded.entry",
                flow,
                arrival.alias().toLowerCase(Locale.ROOT),
                arrival.id(),
                Json.write(arrival));
    }

    /** False if it is no longer wanted. */
    public boolean updateArrival(Arrival arrival) {
        return sql.execute("UPDATE flow_arrivals SET entry = ? WHERE id = ?", Json.write(arrival), arrival.id()) > 0;
    }

    /** False if it is no longer wanted. */
    boolean endArrival(String id) {
        return sql.execute("DELETE FROM flow_arrivals WHERE id = ?", id) > 0;
    }

    void dismissArrival(String flow, String alias) {
        sql.execute("DELETE FROM flow_arrivals WHERE flow = ? AND alias = ?", flow, alias.toLowerCase(Locale.ROOT));
    }
}
