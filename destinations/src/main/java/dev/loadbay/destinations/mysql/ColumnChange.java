package dev.loadbay.destinations.mysql;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.table.TableColumn;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A change of a column's type restates all of its definition, and so must repeat its default, comment and the rest. */
final class ColumnChange {
    private static final String LITERAL = "'(?:[^'\\\\]|''|\\\\.)*+'";
    private static final String TYPE = " \\w+(?:\\((?:" + LITERAL
            + "|[^')])*+\\))?(?: unsigned| zerofill| CHARACTER SET \\w+| COLLATE \\w+)*+(?: NOT NULL| NULL)?";
    private static final Pattern DEFAULT = Pattern.compile("^ DEFAULT (" + LITERAL + ")");

    private ColumnChange() {}

    /** What follows the column's type and nullness in the server's own CREATE TABLE, as the new type takes it. */
    static String attributes(Sql sql, String table, TableColumn from, TableColumn to) {
        String created =
                sql.first("SHOW CREATE TABLE " + table, row -> row.getString(2)).orElseThrow();
        String name = Sql.quote(from.name());
        Matcher line = Pattern.compile("(?dm)^  " + Pattern.quote(name) + TYPE + "(.*?),?$")
                .matcher(created);
        if (!line.find()) {
            throw new Refusal(Code.DATABASE, "Its definition cannot be read");
        }
        String attributes =
                line.group(1).replace(" CHECK (json_valid(" + name + "))", "").replace(MySqlTypes.UTC_COMMENT, "");
        // MySQL takes the default of a large object only as an expression.
        return to.sqlType().matches("LONG.*|JSON")
                ? DEFAULT.matcher(attributes).replaceFirst(" DEFAULT ($1)")
                : attributes;
    }
}
