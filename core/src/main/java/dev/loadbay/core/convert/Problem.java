package dev.loadbay.core.convert;

import dev.loadbay.core.option.Option;

/** Why a cell is bad. */
public enum Problem {
    NOT_A_NUMBER("is not a number", Problem.KEEP_OR_NULL),
    CODE("is a code, which a number column would change", Problem.KEEP),
    OTHER_MARK("is not a number with this column's decimal mark", "Choose the mark with --decimal."),
    OTHER_UNIT("is not in the same unit as the rest of its column", Problem.KEEP),
    WOULD_ROUND("would be rounded in a column of type TYPE", Problem.WIDER + Problem.ROUND),
    TOO_PRECISE(
            "has more digits than a column of type TYPE keeps",
            "Correct it, or say how many decimals to keep with --round COLUMN=N."),
    WOULD_CHANGE("would be changed, or guessed at, by a column of type TYPE", "Write it as the database itself would."),
    TOO_LONG("is too long for a column of type TYPE", Problem.CORRECT),
    FOREIGN_CHARACTER("has a character that the column's character set lacks", Problem.CORRECT),
    HAS_NUL("has a NUL character, which this database cannot store", Problem.CORRECT),
    JSON_WOULD_CHANGE("has a repeated key or a long number, which a TYPE column would lose", Problem.KEEP),
    OUT_OF_RANGE("is outside the range of this TYPE column", Problem.WIDER),
    NOT_A_DATE("is not a date", Problem.KEEP_OR_NULL),
    OTHER_DATE_ORDER(
            "is not a date in this column's order", "It would be one with day and month swapped: see --date-order."),
    HAS_TIME("has a time of day, which a date column would drop", Problem.WIDER + Problem.ROUND),
    HAS_OFFSET(
            "has a zone, which a TYPE column would drop",
            "To store it as one zone's clock time, use --to-zone UTC, or a zone such as Europe/Rome."),
    CLOCK_CHANGE("falls where the clocks changed, so it is not one instant", "Give a fixed offset with --timezone."),
    NOT_A_TIME("is not a time of day", Problem.KEEP_OR_NULL),
    NOT_A_BOOLEAN("is neither true nor false", Problem.KEEP_OR_NULL),
    NOT_A_LABEL("is not one of the column's labels", "Correct it, or store a label in its place with --map."),
    NOT_A_UUID("is not a UUID", Problem.CORRECT),
    NOT_JSON("is not valid JSON", Problem.KEEP),
    NOT_BASE64("is not base64", Problem.KEEP),
    ERROR_CELL(
            "is an error value",
            "Mend it in a spreadsheet program and save the file, or name it with --null to store NULL."),
    REQUIRED("is empty, and the column needs a value", "Fill it in, or give a value with --if-empty.");

    private static final String KEEP = "To keep it as written, use --type COLUMN=text.";
    private static final String KEEP_OR_NULL = KEEP + " If it means no value, name it with --null.";
    private static final String WIDER = "Correct it, or choose a wider type with --type.";
    private static final String ROUND = " To accept the loss, use --round COLUMN.";
    private static final String CORRECT = "Correct it in the file.";

    private final String reason;
    private final String remedy;

    Problem(String reason, String remedy) {
        this.reason = reason;
        this.remedy = remedy;
    }

    /** Finishes a sentence that starts with the value. */
    public String reason(String typeName) {
        return reason.replace("TYPE", typeName);
    }

    /** A sentence with the way out. Only a column that Loadbay may alter can be given another type. */
    public String remedy(String column, boolean retypable) {
        return (retypable ? remedy : remedy.replace(KEEP, CORRECT).replace(WIDER, CORRECT))
                .replace(
                        "--type COLUMN=text",
                        Option.TYPE.answer(column + "=text", "").asArgument())
                .replace("--round COLUMN.", Option.ROUND.answer(column, "").asArgument() + ".");
    }
}
