package dev.loadbay.workspace.flows;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.plan.Names;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.table.Constraints;
import dev.loadbay.core.table.Storage;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableMemory;
import dev.loadbay.core.table.TableName;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.type.TypeNames;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.files.FileStore;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One table of a file, which a flow's query reads by its alias. Its JSON form is stored.
 *
 * @param copy the key of its typed Parquet copy
 * @param chosen the choices that were made for this file
 * @param memory what the next file inherits, as from a table
 * @param untyped the columns that have never held a value, and so have no type to keep
 * @param report how the file was read
 */
public record FlowSource(
        String alias,
        Original original,
        @Nullable String entry,
        String copy,
        Options chosen,
        TableMemory memory,
        List<String> untyped,
        Report report) {

    /** A file as it was sent. Several sources may read one. */
    public record Original(String id, String name, long size, String sha256) {
        String key() {
            return FileStore.FLOWS + id;
        }
    }

    public static boolean readsWith(Option<?> option) {
        return List.of(Option.FORGET_RECIPE, Option.MATCH, Option.NEW_COLUMNS).contains(option)
                || (Set.of(Option.Group.READING, Option.Group.VALUES, Option.Group.BAD_ROWS)
                                .contains(option.group())
                        && !option.equals(Option.RECIPE));
    }

    public static String checkedAlias(String alias) {
        if (!alias.matches("[\\p{L}_][\\p{L}\\p{M}\\p{N}_]{0,62}")) {
            throw new Refusal(
                    Code.USAGE,
                    "A source cannot be called " + Words.quoted(alias)
                            + ". Use up to 63 letters, digits and underscores, and start with a letter.");
        }
        return alias;
    }

    public @Nullable String sheet() {
        return report.read().get("sheet") instanceof String name ? name : null;
    }

    /** The source as a table that the next file goes into. A type that is {@code chosen} anew is free, as no stored row is at stake. */
    Target asTarget(Options next) {
        Set<String> retyped = next.all(Option.TYPE).stream()
                .map(type -> Names.essence(requireNonNull(type.column())))
                .collect(Collectors.toSet());
        Set<String> open = new HashSet<>(untyped);
        List<TableColumn> columns = new ArrayList<>();
        for (Report.Column column : report.columns()) {
            columns.add(TableColumn.plain(column.name(), typeNamed(column.type()), column.type()));
            if (retyped.contains(Names.essence(column.name())) || retyped.contains(Names.essence(column.source()))) {
                open.add(column.name());
            }
        }
        TableName name = new TableName("source", alias);
        Constraints none = new Constraints(List.of(), List.of(), List.of(), false);
        return new Target(name, new Table(name, columns, none, 0, open, memory), Storage.FILE, true);
    }

    /** A Parquet or Avro file can bring types that no user can choose. */
    private static DataType typeNamed(String name) {
        return switch (name) {
            case "real" -> new DataType.Floating(true);
            case "uuid" -> DataType.UUID;
            case "enum" -> DataType.TEXT;
            default -> TypeNames.parse(name);
        };
    }

    Stream<String> keys() {
        return Stream.of(original.key(), copy);
    }
}
