package dev.loadbay.core.batch;

/** What a file itself says about a cell. */
public enum CellKind {
    /** No value. */
    NULL,
    /** Text that may spell anything: a CSV field, or a text cell of a sheet. */
    TEXT,
    /** A value that the file marks as a string. It stays text unless it is an ISO date or time. */
    STRING,
    /** A true number, spelled as in JSON, or NaN, Infinity or -Infinity. No decimal comma applies to it. */
    NUMBER,
    /** A nested value, as valid JSON. */
    JSON,
    /** Bytes that need not be text. */
    BINARY,
    /** A cell that is bad whatever its column's type, such as {@code #DIV/0!}. */
    ERROR
}
