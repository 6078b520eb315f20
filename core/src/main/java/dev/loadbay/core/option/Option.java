package dev.loadbay.core.option;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Policies.*;
import dev.loadbay.core.option.Policies.EmptyText;
import dev.loadbay.core.option.Policies.Match;
import dev.loadbay.core.option.Policies.NewColumns;
import dev.loadbay.core.option.Policies.TypeChange;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One choice that a user can make about an import. This is the one list of them: the command line, its help, recipes
 * and the answers to questions all derive from it.
 */
public final class Option<T> extends OptionSpec<T> {
    /** What an option is about, which decides the commands that take it. */
    public enum Group {
        READING,
        VALUES,
        BAD_ROWS,
        MAPPING,
        LOADING,
        RULES,
        LIMITS
    }

    private static final List<Option<?>> ALL = new ArrayList<>();

    public static final Option<String> FORMAT =
            text(Group.READING, "format", "FORMAT", "The file's format, whatever it looks like.");
    public static final Option<Charset> ENCODING = of(
            Group.READING, "encoding", "NAME", Parsers::charset, "The text encoding, such as UTF-8 or windows-1252.");
    public static final Option<Character> DELIMITER = of(
            Group.READING, "delimiter", "CHAR", Parsers::delimiter, "The separator: one character, or tab or space.");
    public static final Option<String> QUOTE =
            of(Group.READING, "quote", "CHAR", Parsers::quote, "The quote character, or none.");
    public static final Option<Escape> ESCAPE =
            choice(Group.READING, "escape", Escape.values(), "How a quote is written inside quotes.");
    public static final Option<SeparatorSpaces> SEPARATOR_SPACES = choice(
            Group.READING,
            "separator-spaces",
            SeparatorSpaces.values(),
            "Whether spaces after a separator are part of the value.");
    public static final Option<Long> HEADER =
            of(Group.READING, "header", "ROW|none", Parsers::headerRow, "The line or row that holds the column names.");
    public static final Option<String> COLUMNS = text(
            Group.READING, "columns", "A,B,...", "Names for the file's columns, in order, in place of the header's.");
    public static final Option<ShortRows> SHORT_ROWS = choice(
                    Group.READING,
                    "short-rows",
                    ShortRows.values(),
                    "pad fills short rows with NULL, and names the columns that a short header lacks.")
            .remembered();
    public static final Option<Long> SKIP_FOOTER = of(
            Group.READING,
            "skip-footer",
            "N",
            Parsers::count,
            "Leave out the last N rows. 0 loads them all, totals and notes included.");
    public static final Option<String> SHEET = text(
                    Group.READING, "sheet", "NAME", "A sheet's name or number, or all. Each sheet becomes a table.")
            .repeatable();
    public static final Option<MergedCells> MERGED_CELLS = choice(
                    Group.READING,
                    "merged-cells",
                    MergedCells.values(),
                    "Repeat a cell that is merged down several rows, or keep it in the first.")
            .remembered();
    public static final Option<String> JSON_PATH = text(
                    Group.READING,
                    "json-path",
                    "PATH",
                    "The array in a JSON document that holds the rows, such as data.items.")
            .remembered();
    public static final Option<Boolean> FLATTEN = flag(
                    Group.READING, "flatten", "Turn the keys of nested JSON objects into columns.")
            .remembered();

    public static final Option<String> NULL = text(Group.VALUES, "null", "WORD", "A word that means NULL, such as NA.")
            .repeatable()
            .remembered();
    public static final Option<EmptyText> EMPTY_TEXT = choice(
                    Group.VALUES,
                    "empty-text",
                    EmptyText.values(),
                    "Store both an empty cell and a quoted \"\" as NULL, or both as the empty string.")
            .remembered();
    public static final Option<ForColumn<DateOrder>> DATE_ORDER = of(
                    Group.VALUES,
                    "date-order",
                    "[COLUMN=]dmy|mdy|ymd",
                    ForColumn.optional(Parsers.choice(DateOrder.values())),
                    "How to read 03/04/2026.")
            .repeatable();
    public static final Option<ForColumn<DecimalMark>> DECIMAL = of(
                    Group.VALUES,
                    "decimal",
                    "[COLUMN=]point|comma",
                    ForColumn.optional(DecimalMark::parse),
                    "The decimal mark.")
            .repeatable();
    public static final Option<DateOrder> USUAL_DATE_ORDER = choice(
                    Group.VALUES,
                    "usual-date-order",
                    DateOrder.values(),
                    "The order of dates, where the file does not show another.")
            .remembered();
    public static final Option<DecimalMark> USUAL_DECIMAL = of(
                    Group.VALUES,
                    "usual-decimal",
                    "point|comma",
                    DecimalMark::parse,
                    "The decimal mark, where the file does not show another.")
            .remembered();
    public static final Option<ZoneId> TIMEZONE = of(
                    Group.VALUES,
                    "timezone",
                    "ZONE",
                    Parsers::zone,
                    "The zone of times that have none and go into a timestamptz column.")
            .remembered();
    public static final Option<ForColumn<ZoneId>> TO_ZONE = of(
                    Group.VALUES,
                    "to-zone",
                    "[COLUMN=]ZONE",
                    ForColumn.optional(Parsers::zone),
                    "Store times that have an offset as this zone's clock time, in columns that hold no zone.")
            .repeatable()
            .remembered();
    public static final Option<ForColumn<ChosenType>> TYPE = of(
                    Group.VALUES,
                    "type",
                    "COLUMN=TYPE",
                    ForColumn.required(ChosenType::parse),
                    "A column's type, such as text, integer or decimal(12,2).")
            .repeatable()
            .remembered();
    public static final Option<Boolean> ALL_TEXT =
            flag(Group.VALUES, "all-text", "Keep every cell as it is written.").remembered();
    public static final Option<Boolean> KEEP_NAMES = flag(
                    Group.VALUES, "keep-names", "Use the headers as column names, unchanged.")
            .remembered();
    public static final Option<ForColumn<String>> RENAME = of(
                    Group.VALUES,
                    "rename",
                    "HEADER=COLUMN",
                    ForColumn.required(name -> name),
                    "Put a file column into the column of this name, new or not.")
            .repeatable()
            .remembered();
    public static final Option<String> SKIP_COLUMN = text(
                    Group.VALUES, "skip-column", "COLUMN", "Leave a file column out.")
            .repeatable()
            .remembered();

    public static final Option<ForColumn<Boolean>> TRIM = of(
                    Group.VALUES,
                    "trim",
                    "COLUMN|all",
                    ForColumn::columnOrAll,
                    "Remove the spaces around a column's values.")
            .repeatable()
            .remembered();
    public static final Option<ForColumn<Map.Entry<String, String>>> MAP = of(
                    Group.VALUES,
                    "map",
                    "COLUMN:FROM=TO",
                    ForColumn::replacement,
                    "Store one value in place of another. With nothing after the =, NULL.")
            .repeatable()
            .remembered();
    public static final Option<ForColumn<String>> IF_EMPTY = of(
                    Group.VALUES, "if-empty", "COLUMN=VALUE", ForColumn::text, "Put a value in a column's empty cells.")
            .repeatable()
            .remembered();
    public static final Option<ForColumn<BigDecimal>> FACTOR = of(
                    Group.VALUES,
                    "factor",
                    "COLUMN=NUMBER",
                    ForColumn.required(Parsers::factor),
                    "Multiply a column's numbers, exactly.")
            .repeatable()
            .remembered();
    public static final Option<ForColumn<OptionalInt>> ROUND = of(
                    Group.VALUES,
                    "round",
                    "COLUMN[=DECIMALS]",
                    ForColumn::decimals,
                    "Round a column's values, by default to what its type holds.")
            .repeatable()
            .remembered();
    public static final Option<ForColumn<String>> CONSTANT = of(
                    Group.VALUES,
                    "constant",
                    "COLUMN=VALUE",
                    ForColumn::text,
                    "Fill a column that the file lacks, this time.")
            .repeatable();
    public static final Option<ForColumn<String>> PERMANENT_CONSTANT = of(
                    Group.VALUES,
                    "permanent-constant",
                    "COLUMN=VALUE",
                    ForColumn::text,
                    "The same, for later files too.")
            .repeatable()
            .remembered();
    public static final Option<ForColumn<String>> SKIP_ROWS = of(
                    Group.VALUES,
                    "skip-rows",
                    "COLUMN=VALUE",
                    ForColumn::text,
                    "Leave out the rows that have this value.")
            .repeatable();
    public static final Option<Options> RECIPE = of(
            Group.VALUES,
            "recipe",
            "FILE",
            Recipe::parse,
            "Start from the choices in a file that loadbay recipe wrote.");

    public static final Option<BadRows> BAD_ROWS = choice(
            Group.BAD_ROWS,
            "bad-rows",
            BadRows.values(),
            "Write nothing (the default), keep bad rows as rejects, or store NULL in bad cells.");
    public static final Option<Allowance> MAX_REJECTS = of(
            Group.BAD_ROWS,
            "max-rejects",
            "N|N%",
            Allowance::parseCountOrShare,
            "Write nothing if more rows than this are bad.");

    public static final Option<Match> MATCH = choice(
                    Group.MAPPING,
                    "match",
                    Match.values(),
                    "How headers find a table's columns. The default, name, ignores case, spaces and punctuation.")
            .remembered();
    public static final Option<NewColumns> NEW_COLUMNS = choice(
            Group.MAPPING, "new-columns", NewColumns.values(), "What to do with file columns that the table lacks.");
    public static final Option<TypeChange> TYPE_CHANGE = choice(
                    Group.MAPPING,
                    "type-change",
                    TypeChange.values(),
                    "When values outgrow a column: widen it (the default), add a second column, treat them as bad, or ask (the default for rejects).")
            .remembered();
    public static final Option<Boolean> NO_PROVENANCE =
            flag(Group.MAPPING, "no-provenance", "Create the table without _source_file, _loaded_at and _import_id.");

    public static final Option<Boolean> FORGET_RECIPE =
            flag(Group.MAPPING, "forget-recipe", "Drop the choices that the table remembers, but not its rules.");

    public static final Option<String> TABLE =
            text(Group.LOADING, "table", "[SCHEMA.]NAME", "The table. Its name defaults to the file's.");
    public static final Option<String> FOLDER = text(
            Group.LOADING,
            "folder",
            "NAME",
            "On a team's server, the table's folder. A new table goes there, and one that is elsewhere is refused.");
    public static final Option<Mode> MODE = choice(
            Group.LOADING,
            "mode",
            Mode.values(),
            "Add rows (the default), swap all rows for the file's, or match rows by key: update and insert, only update, or only insert.");
    public static final Option<String> KEY = text(
                    Group.LOADING,
                    "key",
                    "COLUMNS",
                    "The columns that identify a row, with commas between. A new table gets them as its primary key.")
            .remembered();
    public static final Option<EmptyCells> EMPTY_CELLS = choice(
                    Group.LOADING,
                    "empty-cells",
                    EmptyCells.values(),
                    "In an update, an empty cell blanks the stored value (the default) or keeps it.")
            .remembered();
    public static final Option<String> SUPERSEDE = text(
                    Group.LOADING, "supersede", "ID", "Swap an earlier import's rows for this file's.")
            .repeatable();
    public static final Option<Long> COMMIT_EVERY = of(
            Group.LOADING,
            "commit-every",
            "N",
            Parsers::positiveCount,
            "Check the whole file, then commit N rows at a time.");
    public static final Option<Long> AFTER_LINE = of(
            Group.LOADING,
            "after-line",
            "N",
            Parsers::count,
            "Skip the rows up to this line, to finish an import that stopped there.");
    public static final Option<Boolean> YES =
            flag(Group.LOADING, "yes", "Confirm a replace, or a write to a production connection.");
    public static final Option<Boolean> ALLOW_SHRINK =
            flag(Group.LOADING, "allow-shrink", "Confirm a replace that leaves under a tenth of the rows.");
    public static final Option<Boolean> AGAIN =
            flag(Group.LOADING, "again", "Load a file that this table already holds.");
    public static final Option<Boolean> SKIP_IMPORTED =
            flag(Group.LOADING, "skip-imported", "Do nothing, and succeed, if this table already holds the file.");
    public static final Option<Boolean> NO_LEDGER =
            flag(Group.LOADING, "no-ledger", "Load without a ledger if a PostgreSQL publication would send one on.");
    public static final Option<String> LABEL = text(Group.LOADING, "label", "TEXT", "A label for the history.");
    public static final Option<Boolean> KEEP = flag(Group.LOADING, "keep", "Keep a copy of the file with the history.");
    public static final Option<Long> UNDO_DAYS = of(
                    Group.LOADING, "undo-days", "N", Parsers::count, "How long the import can be undone.")
            .byDefault("30");

    public static final Option<Boolean> STRICT_HEADERS =
            flag(Group.RULES, "strict-headers", "From now on, refuse files whose headers differ from this one's.");
    public static final Option<Boolean> NO_STRICT_HEADERS = flag(Group.RULES, "no-strict-headers", "Lift that rule.");
    public static final Option<ForColumn<Allowance>> NULL_LIMIT = of(
                    Group.RULES,
                    "null-limit",
                    "[COLUMN=]N%|off",
                    ForColumn.optional(Allowance::parseShare),
                    "From now on, refuse files with a larger share of NULLs in a column.")
            .repeatable()
            .remembered();
    public static final Option<Boolean> APPEND_ONLY = flag(
                    Group.RULES, "append-only", "From now on, allow no replace, update or undo.")
            .remembered();

    public static final Option<Long> MAX_ROW_SIZE = of(
                    Group.LIMITS, "max-row-size", "SIZE", Parsers::size, "The longest row, up to 256MiB.")
            .byDefault("64MiB");
    public static final Option<Long> MAX_COLUMNS = of(
                    Group.LIMITS, "max-columns", "N", Parsers::count, "The most columns.")
            .byDefault("10000");
    public static final Option<Long> MAX_JSON_DEPTH = of(
                    Group.LIMITS, "max-json-depth", "N", Parsers::count, "The deepest nesting in JSON.")
            .byDefault("200");
    public static final Option<Long> MAX_UNPACKED_SIZE = of(
                    Group.LIMITS,
                    "max-unpacked-size",
                    "SIZE",
                    Parsers::size,
                    "The most that a compressed file may unpack to.")
            .byDefault("50GiB");
    public static final Option<Duration> TIME_LIMIT = of(
                    Group.LIMITS,
                    "time-limit",
                    "TIME",
                    Parsers::duration,
                    "The longest that one file may take; 0 for no limit.")
            .byDefault("1h");
    public static final Option<Duration> LOCK_TIMEOUT = of(
                    Group.LIMITS,
                    "lock-timeout",
                    "TIME",
                    Parsers::duration,
                    "The longest wait for a busy database or table.")
            .byDefault("10m");
    public static final Option<Duration> QUERY_TIME_LIMIT = of(
                    Group.LIMITS,
                    "query-time-limit",
                    "TIME",
                    Parsers::duration,
                    "The longest that a flow's query, or that of a user who is no admin, may take; 0 for no limit.")
            .byDefault("10m");
    public static final Option<Long> MAX_QUERY_MEMORY = of(
                    Group.LIMITS, "max-query-memory", "SIZE", Parsers::size, "The memory for such a query.")
            .byDefault("1GiB");
    public static final Option<Long> MAX_QUERY_SPILL = of(
                    Group.LIMITS,
                    "max-query-spill",
                    "SIZE",
                    Parsers::size,
                    "The disk for what does not fit that memory.")
            .byDefault("20GiB");

    private Option(Group group, String name, @Nullable String valueLabel, Function<String, T> parser, String help) {
        super(group, name, valueLabel, parser, help);
    }

    private static <T> Option<T> of(
            Group group, String name, @Nullable String valueLabel, Function<String, T> parser, String help) {
        Option<T> option = new Option<>(group, name, valueLabel, parser, help);
        ALL.add(option);
        return option;
    }

    private static Option<String> text(Group group, String name, String valueLabel, String help) {
        return of(group, name, valueLabel, text -> text, help);
    }

    private static Option<Boolean> flag(Group group, String name, String help) {
        return of(group, name, null, Boolean::valueOf, help);
    }

    private static <E extends Enum<E>> Option<E> choice(Group group, String name, E[] constants, String help) {
        return of(
                group,
                name,
                Arrays.stream(constants).map(Words::of).collect(joining("|")),
                Parsers.choice(constants),
                help);
    }

    private Option<T> repeatable() {
        repeatable = true;
        return this;
    }

    private Option<T> remembered() {
        remembered = true;
        return this;
    }

    private Option<T> byDefault(String text) {
        defaultText = text;
        return this;
    }

    public boolean limitsQueries() {
        return List.of(QUERY_TIME_LIMIT, MAX_QUERY_MEMORY, MAX_QUERY_SPILL).contains(this);
    }

    public static List<Option<?>> all() {
        return Collections.unmodifiableList(ALL);
    }

    public static Option<?> named(String name) {
        return ALL.stream()
                .filter(option -> option.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new Refusal(Code.USAGE, "There is no option --" + name + "."));
    }
}
