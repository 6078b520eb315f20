package dev.loadbay.destinations.postgres;

import dev.loadbay.core.Json;
import dev.loadbay.core.Sql;
import java.util.List;

/**
 * Keeps Loadbay's own tables from those who may not read all of the table that they describe, whatever default privileges
 * have granted. Others who keep the ledger keep their access to it, since it holds no rows' values.
 */
final class Readers {
    /** Row security also stops roles that may read every table. It is used only where backups must already cope with it. */
    private static final String NEEDED = """
            WITH described AS (SELECT oid, relnamespace AS schema, relrowsecurity AS guarded FROM pg_class WHERE oid = to_regclass(?)),
            own AS (
              SELECT oid, relacl, relowner, relnamespace, relrowsecurity, relname ~ 'imports$' AS is_ledger FROM pg_class
              WHERE oid IN (SELECT to_regclass(name) FROM json_array_elements_text(?::json) AS name) AND pg_has_role(relowner, 'USAGE'))
            SELECT format('REVOKE ALL ON %s FROM %s CASCADE', own.oid::regclass, quote_ident(who))
            FROM described, own, aclexplode(relacl), LATERAL (SELECT CASE grantee WHEN 0 THEN 'public' ELSE pg_get_userbyid(grantee) END::name AS who) AS w
            WHERE grantee <> relowner AND (guarded OR NOT (has_table_privilege(who, described.oid, 'SELECT') AND has_schema_privilege(who, described.schema, 'USAGE')))
              AND NOT (is_ledger AND has_table_privilege(who, own.oid, 'INSERT') AND has_schema_privilege(who, relnamespace, 'CREATE'))
            UNION
            SELECT format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', own.oid::regclass) || CASE WHEN NOT is_ledger THEN '' ELSE format(
              '; DROP POLICY IF EXISTS keepers ON %1$s; CREATE POLICY keepers ON %1$s USING ((SELECT has_table_privilege(%1$L::regclass, ''INSERT'')'
              ' AND has_schema_privilege(%2$L, ''CREATE'')))', own.oid::regclass, (SELECT nspname FROM pg_namespace WHERE oid = relnamespace)) END
            FROM described, own WHERE guarded AND NOT relrowsecurity""";

    private Readers() {}

    /** The names are qualified. */
    static void restrict(Sql sql, List<String> own, String described) {
        sql.list(NEEDED, row -> row.getString(1), described, Json.write(own)).forEach(sql::execute);
    }
}
