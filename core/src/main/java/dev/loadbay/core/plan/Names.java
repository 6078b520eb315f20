package dev.loadbay.core.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.table.Storage;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Makes SQL-friendly names from headers and file names. */
public final class Names {
    private static final Pattern CAMEL_HUMP =
            Pattern.compile("(?<=\\p{Ll}\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu}\\p{Lu})(?=\\p{Lu}\\p{Ll}\\p{Ll})");
    private static final Pattern NOT_IN_NAMES = Pattern.compile("[^\\p{L}\\p{M}\\p{Nd}]+");
    private static final int ROOM_FOR_SUFFIX = 6;

    private final Set<String> taken = new HashSet<>();
    private final int byteLimit;

    /** A set of names that are unique whatever their letter case, and no longer than {@code byteLimit} in UTF-8. */
    public Names(int byteLimit) {
        this.byteLimit = byteLimit;
    }

    /** The names that a new table's columns may have. */
    static Names forColumns(Storage storage) {
        Names names = new Names(storage.nameLimit());
        storage.reservedNames().forEach(names::reserve);
        return names;
    }

    /** Lower snake case that starts with a letter or an underscore. Empty if the text has no letter or digit. */
    public static String snakeCase(String text) {
        String trimmed = Normalizer.normalize(text.strip(), Normalizer.Form.NFKC);
        String words = NOT_IN_NAMES
                .matcher(CAMEL_HUMP.matcher(trimmed).replaceAll(" "))
                .replaceAll(" ");
        String name = words.strip().replace(' ', '_').replace('İ', 'i').toLowerCase(Locale.ROOT);
        return !name.isEmpty() && (trimmed.startsWith("_") || !Character.isLetter(name.codePointAt(0)))
                ? "_" + name
                : name;
    }

    /** What is left to match on once case, spaces and punctuation are ignored. */
    public static String essence(String text) {
        return snakeCase(text).replace("_", "");
    }

    /** A, B, … Z, AA: a column's letters in a spreadsheet, from index 0. */
    public static String letters(int index) {
        return (index < 26 ? "" : letters(index / 26 - 1)) + (char) ('A' + index % 26);
    }

    /** The table that a file's name suggests. */
    public static String forFile(String fileName) {
        int dot = fileName.lastIndexOf('.');
        String name = snakeCase(dot > 0 ? fileName.substring(0, dot) : fileName);
        return name.isEmpty() ? "upload" : name;
    }

    /** Takes a name as it is. Returns false if it was taken. */
    public boolean reserve(String name) {
        return taken.add(name.toLowerCase(Locale.ROOT));
    }

    boolean fits(String name) {
        return name.getBytes(UTF_8).length <= byteLimit;
    }

    /** Takes {@code wanted}, cut to the limit and numbered if need be. */
    public String claim(String wanted) {
        if (fits(wanted) && reserve(wanted)) {
            return wanted;
        }
        CharBuffer stem = CharBuffer.wrap(wanted);
        UTF_8.newEncoder()
                .encode(stem, ByteBuffer.allocate(Math.min(byteLimit - ROOM_FOR_SUFFIX, 4 * wanted.length())), true);
        String name = stem.flip().toString();
        for (int number = 2; !reserve(name); number++) {
            name = stem + "_" + number;
        }
        return name;
    }
}
