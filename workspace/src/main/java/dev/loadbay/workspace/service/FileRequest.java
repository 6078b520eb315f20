package dev.loadbay.workspace.service;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An uploaded file, and what is wanted of it.
 *
 * @param entry one file of an archive; by default an import takes them all, and a check the first
 * @param connection a saved connection's name; by default the built-in warehouse
 * @param basis that of a check; the import is refused if its table's columns or recipe have changed since
 * @param options by the command line's names, the values as they would be typed; a flag is true or false
 */
public record FileRequest(
        String upload,
        @Nullable String entry,
        @Nullable String connection,
        @Nullable Map<String, List<String>> options,
        @Nullable String basis) {}
