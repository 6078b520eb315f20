package dev.loadbay.destinations.mysql;

import dev.loadbay.core.Sql;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What the server's administrator has chosen, as a new connection finds it. */
record ServerSettings(Map<String, String> values) {
    private static final String OWN_MODES =
            "ANSI_QUOTES,STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION";
    /** The modes that decide what a default, a check or a generated column comes to. The others change how SQL is read. */
    private static final Set<String> VALUE_MODES = Set.of(
            "ALLOW_INVALID_DATES", "NO_UNSIGNED_SUBTRACTION", "TIME_TRUNCATE_FRACTIONAL", "TIME_ROUND_FRACTIONAL");
    /** The modes that refuse values which older rows may hold. */
    private static final Set<String> STRICT_MODES =
            Set.of("ERROR_FOR_DIVISION_BY_ZERO", "NO_ZERO_DATE", "NO_ZERO_IN_DATE");

    static ServerSettings of(Sql sql) {
        Map<String, String> values = new HashMap<>();
        sql.forEach(
                "SHOW VARIABLES WHERE variable_name IN ('version', 'sql_mode', 'local_infile', 'max_allowed_packet',"
                        + " 'sql_require_primary_key', 'sql_generate_invisible_primary_key', 'innodb_force_primary_key',"
                        + " 'innodb_native_foreign_keys')",
                row -> Map.entry(row.getString(1), row.getString(2)),
                variable -> values.put(variable.getKey(), variable.getValue()));
        return new ServerSettings(values);
    }

    String version() {
        return values.getOrDefault("version", "");
    }

    boolean isMariaDb() {
        return version().contains("MariaDB");
    }

    /** From version 9.6 on, MySQL can run cascades itself, and then counts their rows as the session's. */
    boolean countsCascades() {
        return "OFF".equals(values.get("innodb_native_foreign_keys"));
    }

    boolean loadsStreams() {
        return "ON".equals(values.get("local_infile"));
    }

    long packetSize() {
        return Long.parseLong(values.getOrDefault("max_allowed_packet", "" + Integer.MAX_VALUE));
    }

    /** Whether a table without a primary key would be refused, or be given one. */
    boolean wantsKeys() {
        return values.entrySet().stream()
                .anyMatch(variable -> variable.getKey().endsWith("_primary_key")
                        && variable.getValue().equals("ON"));
    }

    /** The mode in which stored rows are copied. */
    String lenientMode() {
        return OWN_MODES + chosen(VALUE_MODES);
    }

    /** The mode in which new values are written. */
    String strictMode() {
        return lenientMode() + chosen(STRICT_MODES);
    }

    private String chosen(Set<String> modes) {
        return Arrays.stream(values.getOrDefault("sql_mode", "").split(",", -1))
                .filter(modes::contains)
                .map(mode -> "," + mode)
                .collect(Collectors.joining());
    }
}
