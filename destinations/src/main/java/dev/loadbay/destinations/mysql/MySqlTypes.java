package dev.loadbay.destinations.mysql;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Sql;
import dev.loadbay.core.table.Bound;
import dev.loadbay.core.table.Storage;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.Days;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The types of MySQL and MariaDB as Loadbay's, and back. */
record MySqlTypes(boolean isMariaDb) {
    /** The comment that marks a DATETIME column of instants. TIMESTAMP would end in 2038. */
    private static final String IN_UTC = "UTC";

    static final String UTC_COMMENT = " COMMENT '" + IN_UTC + "'";

    private static final int KEY_CHARACTERS = 768;
    private static final Bound DAYS = new Bound.Range(
            LocalDate.of(1, 1, 1).toEpochDay(), LocalDate.of(9999, 12, 31).toEpochDay());
    private static final Bound MOMENTS = new Bound.Range(
            LocalDate.of(1, 1, 1).toEpochDay() * Days.MICROS_PER_DAY,
            LocalDate.of(10_000, 1, 1).toEpochDay() * Days.MICROS_PER_DAY - 1);
    private static final Bound UNIX_MOMENTS =
            new Bound.Range(Days.MICROS_PER_SECOND, (Integer.MAX_VALUE + 1L) * Days.MICROS_PER_SECOND - 1);
    private static final Bound FINITE = new Bound.NoNan(false);
    private static final Bound UNSIGNED = new Bound.Range(0, Long.MAX_VALUE);
    private static final Map<String, Integer> INTEGER_BITS =
            Map.of("tinyint", 8, "smallint", 16, "mediumint", 24, "int", 32, "bigint", 64);

    /**
     * A column as the catalog lists it.
     *
     * @param size the most characters or bytes, or a number's digits
     * @param scale the decimals of a number or of a second; -1 if it has no set number
     */
    record Listed(
            String name,
            String dataType,
            String columnType,
            long size,
            int scale,
            String charset,
            String collation,
            String comment) {}

    Storage storage(@Nullable PacketLimit limit) {
        return new Storage(
                64,
                1017,
                List.of("db_row_id", "db_trx_id", "db_roll_ptr", MySqlCatalog.HIDDEN_KEY),
                this::create,
                true,
                limit);
    }

    /** A column's attributes with the mark of instants, which goes before a comment that they have. */
    static String markedAsUtc(String attributes) {
        return attributes.contains(" COMMENT '")
                ? attributes.replaceFirst(
                        " COMMENT '(" + IN_UTC + ", Loadbay: )?", " COMMENT '" + IN_UTC + ", Loadbay: ")
                : attributes + UTC_COMMENT;
    }

    /** Text compares exactly, as it does in the other databases, so that a and A are two keys. */
    String exactText() {
        return " CHARACTER SET utf8mb4 COLLATE " + (isMariaDb ? "utf8mb4_nopad_bin" : "utf8mb4_0900_bin");
    }

    private TableColumn create(String name, DataType type, int keyWidth) {
        int keyLength = (KEY_CHARACTERS - 4 * (keyWidth - 1)) / Math.max(1, keyWidth);
        return switch (type) {
            case DataType.Whole _ -> TableColumn.plain(name, DataType.INTEGER, "BIGINT");
            case DataType.Decimal decimal ->
                TableColumn.plain(name, type, "DECIMAL(" + decimal.precision() + "," + decimal.scale() + ")");
            case DataType.Floating floating ->
                TableColumn.plain(name, type, floating.single() ? "FLOAT" : "DOUBLE", FINITE);
            case DataType.Timestamp _ -> TableColumn.plain(name, type, "DATETIME(6)", MOMENTS);
            case DataType.Simple.DATE -> TableColumn.plain(name, type, "DATE", DAYS);
            case DataType.Simple.TIME -> TableColumn.plain(name, type, "TIME(6)");
            case DataType.Simple.BOOLEAN -> TableColumn.plain(name, type, "BOOLEAN");
            case DataType.Simple.UUID -> TableColumn.plain(name, type, "CHAR(36) CHARACTER SET ascii");
            case DataType.Simple.JSON -> json(name);
            case DataType.Simple.BINARY ->
                keyWidth == 0
                        ? TableColumn.plain(name, type, "LONGBLOB")
                        : TableColumn.plain(name, type, "VARBINARY(" + keyLength + ")", new Bound.Size(keyLength));
            default ->
                keyWidth == 0
                        ? TableColumn.plain(name, DataType.TEXT, "LONGTEXT")
                        : TableColumn.plain(
                                name, DataType.TEXT, "VARCHAR(" + keyLength + ")", new Bound.Length(keyLength));
        };
    }

    /** MariaDB keeps JSON as text, and MySQL parses it. */
    TableColumn json(String name) {
        return isMariaDb
                ? TableColumn.plain(name, DataType.JSON, "JSON").stagedAs("LONGTEXT", null)
                : TableColumn.plain(name, DataType.JSON, "JSON", new Bound.ParsedJson(true))
                        .stagedAs("LONGTEXT", null)
                        .respelling();
    }

    TableColumn column(Listed listed) {
        String name = listed.name();
        String sqlType = listed.columnType();
        boolean unsigned = sqlType.contains("unsigned");
        int scale = Math.max(0, listed.scale());
        return switch (listed.dataType()) {
            case "tinyint", "smallint", "mediumint", "int", "bigint" -> integer(listed, unsigned);
            case "bit" ->
                TableColumn.plain(
                                name,
                                listed.size() == 1
                                        ? DataType.BOOLEAN
                                        : new DataType.Whole(0, -1L >>> Math.max(1, Long.SIZE - listed.size())),
                                sqlType)
                        .stagedAs("bigint", null);
            case "year" -> TableColumn.plain(name, new DataType.Whole(1901, 2155), sqlType);
            case "decimal" ->
                TableColumn.plain(
                        name,
                        new DataType.Decimal((int) listed.size(), scale),
                        sqlType,
                        unsigned ? new Bound[] {UNSIGNED} : new Bound[0]);
            case "float", "double" -> floating(listed, listed.dataType().equals("float"));
            case "date" -> TableColumn.plain(name, DataType.DATE, sqlType, DAYS);
            case "time" ->
                TableColumn.plain(name, DataType.TIME, sqlType, new Bound.Tick(Math.powExact(10L, 6 - scale)));
            case "datetime" ->
                TableColumn.plain(
                        name,
                        new DataType.Timestamp(
                                listed.comment().equals(IN_UTC)
                                        || listed.comment().startsWith(IN_UTC + ", Loadbay: "),
                                scale),
                        sqlType,
                        MOMENTS);
            case "timestamp" ->
                TableColumn.plain(name, new DataType.Timestamp(true, scale), sqlType, UNIX_MOMENTS)
                        .stagedAs("datetime(6)", null);
            case "json" -> json(name);
            case "uuid" -> TableColumn.plain(name, DataType.UUID, sqlType);
            case "enum" ->
                text(
                        listed,
                        new DataType.Labels(Sql.literalsIn(sqlType).stream()
                                .map(label -> label.replace("\\\\", "\\"))
                                .toList()),
                        "varchar(255)");
            case "char" ->
                text(listed, DataType.TEXT, sqlType, new Bound.Length(listed.size()))
                        .respelling();
            case "varchar" -> text(listed, DataType.TEXT, sqlType, new Bound.Length(listed.size()));
            case "tinytext", "text", "mediumtext", "longtext" ->
                text(
                        listed,
                        DataType.TEXT,
                        sqlType,
                        listed.charset().startsWith("utf8")
                                ? new Bound.Size(listed.size())
                                : new Bound.Length(listed.size()));
            // A SET reads a number as the bits of its members.
            case "set", "inet4", "inet6" ->
                TableColumn.plain(
                                name,
                                DataType.TEXT,
                                sqlType,
                                new Bound.Spelling(
                                        text -> !text.matches("\\s*\\d+\\s*") || sqlType.contains(Sql.literal(text))))
                        .stagedAs("longtext", null)
                        .respelling();
            case "binary" -> TableColumn.plain(name, DataType.BINARY, sqlType, new Bound.FixedSize(listed.size()));
            case "varbinary", "tinyblob", "blob", "mediumblob", "longblob" ->
                TableColumn.plain(name, DataType.BINARY, sqlType, new Bound.Size(listed.size()));
            default -> TableColumn.plain(name, null, sqlType);
        };
    }

    private static TableColumn integer(Listed listed, boolean unsigned) {
        int bits = requireNonNull(INTEGER_BITS.get(listed.dataType()));
        long greatest = -1L >>> (Long.SIZE - bits + (unsigned && bits < Long.SIZE ? 0 : 1));
        // The values of a BIGINT UNSIGNED that pass 63 bits need a decimal, and the database checks their range.
        return unsigned && bits == Long.SIZE
                ? TableColumn.plain(listed.name(), new DataType.Decimal(20, 0), listed.columnType(), UNSIGNED)
                        .stagedAs("decimal(20,0)", null)
                : TableColumn.plain(
                        listed.name(),
                        listed.columnType().startsWith("tinyint(1)")
                                ? DataType.BOOLEAN
                                : new DataType.Whole(unsigned ? 0 : -greatest - 1, greatest),
                        listed.columnType());
    }

    private static TableColumn floating(Listed listed, boolean single) {
        Bound[] bounds = listed.scale() < 0
                ? new Bound[] {FINITE}
                : new Bound[] {FINITE, new Bound.Digits((int) listed.size() - listed.scale(), listed.scale(), single)};
        TableColumn column = TableColumn.plain(
                        listed.name(), new DataType.Floating(single), listed.columnType(), bounds)
                .stagedAs(listed.dataType(), null);
        return listed.scale() < 0 ? column : column.respelling();
    }

    private static TableColumn text(Listed listed, DataType type, String stagingType, Bound... sizes) {
        Stream<Bound> repertoire = switch (listed.charset()) {
            case "utf8", "utf8mb3", "ucs2" -> Stream.of(new Bound.Repertoire(Character::isBmpCodePoint));
            case "latin1" ->
                Stream.of(new Bound.Repertoire(
                        sign -> Charset.forName("windows-1252").newEncoder().canEncode(Character.toString(sign))));
            case "ascii" -> Stream.of(new Bound.Repertoire(_ -> false));
            default -> Stream.empty();
        };
        return TableColumn.plain(
                        listed.name(),
                        type,
                        listed.columnType(),
                        Stream.concat(Arrays.stream(sizes), repertoire).toArray(Bound[]::new))
                .stagedAs(stagingType + " COLLATE " + listed.collation(), null);
    }

    /** The type of a column of a query's result, from the driver's name for it. */
    static @Nullable DataType ofResult(String typeName) {
        return switch (typeName.replace(" UNSIGNED", "")) {
            case "TINYINT", "SMALLINT", "MEDIUMINT", "INTEGER", "INT", "BIGINT", "YEAR", "DECIMAL" ->
                DataType.Decimal.UNBOUNDED;
            case "FLOAT", "DOUBLE" -> DataType.DOUBLE;
            case "DATE" -> DataType.DATE;
            case "TIME" -> DataType.TIME;
            case "DATETIME" -> DataType.TIMESTAMP;
            case "TIMESTAMP" -> DataType.TIMESTAMPTZ;
            case "JSON" -> DataType.JSON;
            case "BIT", "BINARY", "VARBINARY", "TINYBLOB", "BLOB", "MEDIUMBLOB", "LONGBLOB", "GEOMETRY" ->
                DataType.BINARY;
            default -> null;
        };
    }
}
