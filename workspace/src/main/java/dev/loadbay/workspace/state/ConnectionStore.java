package dev.loadbay.workspace.state;

import dev.loadbay.core.Json;
import dev.loadbay.core.Sql;
import java.util.List;
import java.util.Locale;

/** The saved connections, by name. */
public record ConnectionStore(Sql sql) {
    public List<SavedConnection> list() {
        return sql.list(
                "SELECT entry FROM connections ORDER BY name",
                row -> Json.read(row.getString(1), SavedConnection.class));
    }

    public void save(SavedConnection connection) {
        sql.execute(
                "INSERT INTO connections VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET entry = excluded.entry",
                connection.name().toLowerCase(Locale.ROOT),
                Json.write(connection));
    }

    public void delete(String name) {
        sql.execute("DELETE FROM connections WHERE name = ?", name.toLowerCase(Locale.ROOT));
    }
}
