package dev.loadbay.workspace.state;

import dev.loadbay.core.Sql;
import java.util.Map;
import java.util.stream.Collectors;

/** What admins have set for every server of this home. */
public record Settings(Sql sql) {
    public Map<String, String> all() {
        return sql
                .list("SELECT name, value FROM settings", row -> Map.entry(row.getString(1), row.getString(2)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public void replace(Map<String, String> settings) {
        StateStore.inTransaction(sql, () -> {
            sql.execute("DELETE FROM settings");
            settings.forEach((name, value) -> sql.execute("INSERT INTO settings VALUES (?, ?)", name, value));
        });
    }
}
