package dev.loadbay.core.option;

/** The named choices of the options that pick a behaviour. */
public final class Policies {
    private Policies() {}

    public enum Mode {
        APPEND,
        REPLACE,
        UPSERT,
        UPDATE,
        INSERT_NEW;

        /** Whether the file's rows are matched with the table's by a key. */
        public boolean isKeyed() {
            return this != APPEND && this != REPLACE;
        }

        public boolean updates() {
            return this == UPSERT || this == UPDATE;
        }
    }

    public enum EmptyCells {
        BLANK,
        KEEP
    }

    public enum BadRows {
        STOP,
        SKIP,
        NULL
    }

    public enum ShortRows {
        BAD,
        PAD
    }

    public enum EmptyText {
        AS_WRITTEN,
        NULL,
        EMPTY
    }

    public enum Escape {
        DOUBLE,
        BACKSLASH
    }

    public enum SeparatorSpaces {
        KEEP,
        DROP
    }

    public enum MergedCells {
        REPEAT,
        FIRST
    }

    public enum Match {
        NAME,
        EXACT,
        LOOSE,
        ORDER
    }

    public enum NewColumns {
        ADD,
        SKIP
    }

    public enum TypeChange {
        WIDEN,
        NEW_COLUMN,
        REJECT,
        ASK
    }
}
