package dev.loadbay.core.plan;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.ForColumn;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.core.table.Storage;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file's columns, the names that they would have in a new table, and the ways in which options refer to them. */
final class FileColumns {
    static final int NONE = -1;

    private final List<SourceColumn> columns;
    private final int firstConstant;
    private final String[] names;
    private final Map<String, Integer> byReference = new HashMap<>();
    private final Map<String, Integer> byEssence = new HashMap<>();

    /** {@code columns} are the layout's, and then the constants. */
    FileColumns(List<SourceColumn> columns, Layout layout, Options options, Storage storage) {
        this.columns = List.copyOf(columns);
        firstConstant = layout.columns().size();
        names = new String[columns.size()];
        Names taken = Names.forColumns(storage);
        String[] wanted = new String[names.length];
        // A header that is a free name keeps it, even if an earlier, repeated one would have been numbered to it.
        for (int i = 0; i < names.length; i++) {
            String name = options.has(Option.KEEP_NAMES) ? header(i).replace('\0', ' ') : Names.snakeCase(header(i));
            wanted[i] = !name.isEmpty()
                    ? name
                    : layout.hasHeader()
                            ? "column_" + (i + 1)
                            : Names.letters(i).toLowerCase(Locale.ROOT);
            names[i] = !name.isEmpty() && taken.fits(name) && taken.reserve(name) ? name : "";
        }
        for (int i = 0; i < names.length; i++) {
            names[i] = names[i].isEmpty() ? taken.claim(wanted[i]) : names[i];
            byReference.putIfAbsent(header(i), i);
            byEssence.putIfAbsent(Names.essence(header(i)), i);
        }
        for (int i = 0; i < names.length; i++) {
            byReference.putIfAbsent(names[i], i);
        }
        for (ForColumn<String> rename : options.all(Option.RENAME)) {
            int index = find(requireNonNull(rename.column()));
            if (index != NONE) {
                byReference.putIfAbsent(rename.value(), index);
            }
        }
        byReference.remove("");
        byEssence.remove("");
    }

    boolean isConstant(int index) {
        return index >= firstConstant;
    }

    int size() {
        return names.length;
    }

    SourceColumn get(int index) {
        return columns.get(index);
    }

    String header(int index) {
        return columns.get(index).header();
    }

    String name(int index) {
        return names[index];
    }

    /** The words by which a message, and an option that it suggests, refer to this column and no other. */
    String label(int index) {
        return find(header(index)) == index ? header(index) : names[index];
    }

    String reference(int index) {
        return Stream.of(label(index), names[index])
                .filter(spelling -> !spelling.matches("(?is)all|.*[=:].*"))
                .findFirst()
                .orElse(Names.essence(header(index)) + "_");
    }

    /** The column with this header or name, or {@link #NONE}. */
    int find(String reference) {
        Integer index = byReference.get(reference);
        return index != null ? index : byEssence.getOrDefault(Names.essence(reference), NONE);
    }

    <T> Optional<T> setting(List<ForColumn<T>> values, int index) {
        return ForColumn.find(values, reference -> find(reference) == index);
    }

    /** Refuses an option that names a column which the file lacks: it is probably misspelled. */
    void requireKnown(Option<?> option, @Nullable String reference) {
        if (reference != null && find(reference) == NONE) {
            throw new Refusal(
                    Code.COLUMN_NAME,
                    "--" + option.name() + " names the column " + Words.quoted(reference)
                            + ", which the file lacks. It has "
                            + Words.quotedList(IntStream.range(0, size())
                                    .mapToObj(this::label)
                                    .toList()) + ".");
        }
    }
}
