package dev.loadbay.destinations.postgres;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.destinations.QueryNames;
import java.util.Locale;
import java.util.Set;

/**
 * A read-only transaction still lets a privileged user read and write the server's files, end sessions and run SQL made
 * from strings. The built-in functions that do so are all volatile, so a user's query may name no volatile one but the
 * few that are harmless.
 */
final class QueryGuard {
    private static final String FORBIDDEN = """
            SELECT proname::text FROM pg_proc p JOIN pg_language l ON l.oid = p.prolang
            WHERE (provolatile = 'v' AND (lanname IN ('internal', 'c') OR pronamespace = 'pg_catalog'::regnamespace)
                   AND prorettype <> ALL ('{trigger,event_trigger,internal,tsm_handler}'::regtype[])
                   AND proname !~ '^(random.*|clock_timestamp|timeofday|gen_random_uuid|uuid.*|pg_sleep.*|pg_.*_size)$')
               OR proname ~ '^(crosstab.*|connectby|xpath_table|(table|schema|database)_to_xml.*)$'
            UNION SELECT unnest('{pg_file_settings,pg_hba_file_rules,pg_ident_file_mappings}'::text[])""";

    private QueryGuard() {}

    static void check(Sql sql, String query) {
        if (query.toLowerCase(Locale.ROOT).contains("u&\"")) {
            throw new Refusal(
                    Code.PERMISSION, "A query may not spell a name with U& escapes. Write its letters as they are.");
        }
        QueryNames.refuse(query, Set.copyOf(sql.list(FORBIDDEN, row -> row.getString(1))));
    }
}
