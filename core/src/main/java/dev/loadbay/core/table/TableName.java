package dev.loadbay.core.table;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table and its schema, as they are spelled in the database. */
public record TableName(String schema, String name) {
    private static final String PART = "(\"(?:[^\"]|\"\")++\"|[^.]+)";
    private static final Pattern SPELLING = Pattern.compile("(?:" + PART + "\\.)?" + PART);
    private static final int LONGEST = 1000;

    /** Reads {@code [SCHEMA.]NAME}. A part that has a dot in it goes in double quotes. */
    public static TableName parse(String text, String defaultSchema) {
        Matcher parts = SPELLING.matcher(text.strip());
        if (text.length() > LONGEST || text.chars().anyMatch(Character::isISOControl) || !parts.matches()) {
            throw new Refusal(Code.USAGE, Words.quoted(text) + " is not a table's name. Write NAME or SCHEMA.NAME.");
        }
        return new TableName(
                parts.group(1) == null ? defaultSchema : unquoted(parts.group(1)), unquoted(parts.group(2)));
    }

    private static String unquoted(String part) {
        boolean quoted = part.length() > 2 && part.startsWith("\"") && part.endsWith("\"");
        return quoted ? part.substring(1, part.length() - 1).replace("\"\"", "\"") : part;
    }

    private static String spelled(String part) {
        return part.contains(".") || part.startsWith("\"") ? '"' + part.replace("\"", "\"\"") + '"' : part;
    }

    /** The spelling that {@link #parse} reads back. */
    @Override
    public String toString() {
        return spelled(schema) + "." + spelled(name);
    }
}
