package dev.loadbay.core;

import java.util.List;
import java.util.Locale;

/**
 * A kind of file, as users name it.
 *
 * @param label what a menu calls it
 * @param names its endings, the usual one first. They are also its values of {@code --format} and {@code --to}
 */
public record FileKind(String label, List<String> names) {
    public static FileKind of(String label, String... names) {
        return new FileKind(label, List.of(names));
    }

    public String ending() {
        return names.getFirst();
    }

    public boolean isNamed(String name) {
        return names.contains(name.toLowerCase(Locale.ROOT));
    }

    public boolean isEndingOf(String fileName) {
        int dot = fileName.lastIndexOf('.');
        return dot >= 0 && isNamed(fileName.substring(dot + 1));
    }

    /** The kinds' usual names, for a message. */
    public static String list(List<FileKind> kinds) {
        return String.join(", ", kinds.stream().map(FileKind::ending).toList());
    }
}
