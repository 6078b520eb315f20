package dev.loadbay.destinations.sqlite;

import dev.loadbay.core.table.Bound;
import dev.loadbay.core.table.Storage;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.type.DataType;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * SQLite's declared types as Loadbay's, and back. SQLite enforces none of them, and stores numerals as numbers unless
 * the type has TEXT in its name. So exact decimals and JSON get such names.
 */
final class SqliteTypes {
    /** Builds of SQLite with the default settings open no more columns than this. */
    static final Storage STORAGE = new Storage(255, 2000, List.of(), (name, type, _) -> column(name, declared(type)));

    private static final Pattern SPELLING =
            Pattern.compile("([^(]*?) *(?:\\( *(\\d{1,9}) *(?:, *(\\d{1,9}) *)?\\).*)?");
    private static final int DIGITS_IN_A_REAL = 15;

    /** Text that spells a number is stored as one, so of such text only a plain integer comes back the same. */
    private static final Bound NO_NUMERALS = new Bound.Spelling(
            Pattern.compile("(?!(?:0|-?[1-9]\\d{0,17})\\z)\\s*+[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?\\s*+")
                    .asMatchPredicate()
                    .negate());

    private SqliteTypes() {}

    private static String declared(DataType type) {
        return switch (type) {
            case DataType.Decimal decimal -> "DECIMAL_TEXT(" + decimal.precision() + "," + decimal.scale() + ")";
            case DataType.Floating _ -> "REAL";

            case DataType.Simple.JSON -> "JSON_TEXT";
            case DataType.Simple.BINARY -> "BLOB";
            default -> type.isBytes() ? "TEXT" : type.toString().toUpperCase(Locale.ROOT);
        };
    }

    /** The tests are in the order in which SQLite decides a column's affinity. */
    static TableColumn column(String name, String declared) {
        Matcher parts = SPELLING.matcher(declared.toUpperCase(Locale.ROOT));
        boolean spelled = parts.matches();
        String base = spelled ? parts.group(1) : declared.toUpperCase(Locale.ROOT);
        int size = spelled && parts.group(2) != null ? Integer.parseInt(parts.group(2)) : 0;
        int scale = spelled && parts.group(3) != null ? Integer.parseInt(parts.group(3)) : 0;
        if (base.contains("INT")) {
            return TableColumn.plain(name, integer(base), declared);
        }
        if (base.matches(".*(CHAR|CLOB|TEXT).*")) {
            return switch (base) {
                case "DECIMAL_TEXT" -> TableColumn.plain(name, new DataType.Decimal(size, scale), declared);
                case "JSON_TEXT" -> TableColumn.plain(name, DataType.JSON, declared);
                default ->
                    size == 0
                            ? TableColumn.plain(name, DataType.TEXT, declared)
                            : TableColumn.plain(name, DataType.TEXT, declared, new Bound.Length(size));
            };
        }
        if (base.contains("BLOB") || isUntyped(declared)) {
            return TableColumn.plain(name, isUntyped(declared) ? DataType.TEXT : DataType.BINARY, declared)
                    .stagedAs("BLOB", null);
        }
        if (base.matches(".*(REAL|FLOA|DOUB).*")) {
            return TableColumn.plain(name, DataType.DOUBLE, declared, new Bound.NoNan(true));
        }
        return switch (base) {
            case "BOOLEAN", "BOOL" -> TableColumn.plain(name, DataType.BOOLEAN, declared);
            case "DATE" -> TableColumn.plain(name, DataType.DATE, declared);
            case "TIME" -> TableColumn.plain(name, DataType.TIME, declared);
            case "DATETIME", "TIMESTAMP" -> TableColumn.plain(name, DataType.TIMESTAMP, declared);
            case "TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE" -> TableColumn.plain(name, DataType.TIMESTAMPTZ, declared);
            case "NUMERIC", "DECIMAL", "NUMBER" -> numeric(name, declared, size, scale);
            case "JSON", "JSONB" -> TableColumn.plain(name, DataType.JSON, declared, NO_NUMERALS);
            case "UUID" -> TableColumn.plain(name, DataType.UUID, declared);
            default -> TableColumn.plain(name, DataType.TEXT, declared, NO_NUMERALS);
        };
    }

    static boolean isUntyped(String declared) {
        return declared.isEmpty() || declared.equalsIgnoreCase("ANY");
    }

    private static DataType integer(String base) {
        return switch (base) {
            case "TINYINT" -> new DataType.Whole(Byte.MIN_VALUE, Byte.MAX_VALUE);
            case "SMALLINT", "INT2" -> new DataType.Whole(Short.MIN_VALUE, Short.MAX_VALUE);
            default -> new DataType.Whole(base.contains("UNSIGNED") ? 0 : Long.MIN_VALUE, Long.MAX_VALUE);
        };
    }

    /** Such a column holds integers or doubles, whatever digits it declares. */
    private static TableColumn numeric(String name, String declared, int precision, int scale) {
        int digits = scale == 0 ? DataType.Decimal.NARROW_PRECISION : DIGITS_IN_A_REAL;
        if (precision > 0 && scale <= precision && (precision <= digits || scale == 0)) {
            return TableColumn.plain(name, new DataType.Decimal(Math.min(precision, digits), scale), declared);
        }
        Bound declaredDigits = precision == 0
                ? new Bound.Digits(Integer.MAX_VALUE, Integer.MAX_VALUE, false)
                : new Bound.Digits(precision - scale, scale, false);
        return TableColumn.plain(name, DataType.DOUBLE, declared, new Bound.NoNan(false), declaredDigits);
    }
}
