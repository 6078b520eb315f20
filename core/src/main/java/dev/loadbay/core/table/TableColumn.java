package dev.loadbay.core.table;

import dev.loadbay.core.type.DataType;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column of a stored table.
 *
 * @param type null for a type whose values Loadbay cannot check, and so does not load
 * @param sqlType the database's own name for the type
 * @param respells whether the database may store a value in another spelling, as it does with jsonb
 * @param staging how its values are held on their way in
 */
public record TableColumn(
        String name,
        @Nullable DataType type,
        String sqlType,
        boolean nullable,
        Filling filling,
        List<Bound> bounds,
        boolean respells,
        Staging staging) {
    private static final int LONGEST_VARCHAR = 4000;

    /** What the database puts in the column when a load does not. */
    public enum Filling {
        NULL,
        DEFAULT,
        /** A number that counts up. A load may give its own, but never changes one. */
        IDENTITY,
        GENERATED;

        public static Filling of(boolean generated, boolean identity, boolean hasDefault) {
            return generated ? GENERATED : identity ? IDENTITY : hasDefault ? DEFAULT : NULL;
        }
    }

    /**
     * A column of a staging table, which takes every checked value and compares values as the real column does.
     *
     * @param cast the type to which they must be cast from there, if they must
     */
    public record Staging(String sqlType, @Nullable String cast) {}

    /** A column that takes NULL, has no default, and keeps what it is given. */
    public static TableColumn plain(String name, @Nullable DataType type, String sqlType, Bound... bounds) {
        return new TableColumn(
                name, type, sqlType, true, Filling.NULL, List.of(bounds), false, new Staging(sqlType, null));
    }

    public TableColumn filled(boolean takesNull, Filling how) {
        return new TableColumn(name, type, sqlType, takesNull, how, bounds, respells, staging);
    }

    public TableColumn bounded(Bound further) {
        List<Bound> all = Stream.concat(bounds.stream(), Stream.of(further)).toList();
        return new TableColumn(name, type, sqlType, nullable, filling, all, respells, staging);
    }

    public TableColumn respelling() {
        return new TableColumn(name, type, sqlType, nullable, filling, bounds, true, staging);
    }

    public TableColumn stagedAs(String stagingType, @Nullable String cast) {
        return new TableColumn(
                name, type, sqlType, nullable, filling, bounds, respells, new Staging(stagingType, cast));
    }

    /** The type with a length that was chosen for it, up to one that every database takes. */
    public String sizedType() {
        return bounds.stream()
                .flatMapToLong(
                        bound -> bound instanceof Bound.Length(long most) ? LongStream.of(most) : LongStream.empty())
                .filter(most -> most > 0 && most <= LONGEST_VARCHAR)
                .min()
                .stream()
                .filter(most -> !sqlType.contains("(" + most + ")"))
                .mapToObj(most -> "VARCHAR(" + most + ")")
                .findFirst()
                .orElse(sqlType);
    }

    public String typeName() {
        return type == null ? sqlType : type.toString();
    }
}
