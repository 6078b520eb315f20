package dev.loadbay.core;

import java.util.Locale;

/** Why Loadbay refused. Programs see these in lower case as {@code error.code}, so they are never renamed. */
public enum Code {
    USAGE,
    NOT_FOUND,
    UNREADABLE,
    UNSUPPORTED_FORMAT,
    EMPTY_FILE,
    DAMAGED_FILE,
    FILE_CHANGED,
    ENCODING,
    UNCLOSED_QUOTE,
    LIMIT,
    SHORT_HEADER,
    MERGED_CELLS,
    JSON_PATH,
    TOTALS_ROW,
    DATE_ORDER,
    DECIMAL_MARK,
    TIME_ZONE,
    UNIT_CHANGED,
    COLUMN_NAME,
    COLUMN_MATCH,
    NEW_COLUMNS,
    RENAMED_COLUMN,
    REQUIRED_COLUMN,
    TYPE_CHANGE,
    OTHER_TABLE,
    STRICT_HEADERS,
    NULL_LIMIT,
    APPEND_ONLY,
    BAD_ROWS,
    ALREADY_IMPORTED,
    CONFIRM,
    SHRINK,
    CANNOT_UNDO,
    KEY,
    REFERENCED,
    NOTHING_TO_FIX,
    PRODUCTION,
    LOCKED,
    BUSY,
    CONNECTION,
    PERMISSION,
    INTERRUPTED,
    UNKNOWN_OUTCOME,
    DATABASE,
    IO,
    CANCELLED,
    UNAUTHORIZED,
    FORBIDDEN,
    UPLOAD_OFFSET,
    UPLOAD_TOO_LARGE,
    INTERNAL;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
