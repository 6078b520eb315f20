package dev.loadbay.formats.excel;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import org.jspecify.annotations.Nullable;

/** What is said of files that cannot be read as workbooks. */
final class Refusals {
    static final String SAVE_AS_XLSX = "Open it in a spreadsheet program and save it as xlsx.";
    static final String COPY_THE_TABLE = "Copy its table into a sheet, and save that as xlsx or CSV.";

    private Refusals() {}

    static Refusal damaged(String fault) {
        return damaged(fault, null);
    }

    /** {@code fault} is a clause, such as "a sheet ends too early". */
    static Refusal damaged(String fault, @Nullable Throwable cause) {
        return new Refusal(
                Code.DAMAGED_FILE,
                "The workbook is damaged or incomplete: " + fault
                        + ". Download it again, or open it in a spreadsheet program and save it anew.",
                cause);
    }

    static Refusal foreign(String what, String wayOut) {
        return new Refusal(Code.UNSUPPORTED_FORMAT, "This is " + what + ", which Loadbay does not read. " + wayOut);
    }

    static Refusal tooOld() {
        return foreign("a workbook in the format of Excel 95 or earlier", SAVE_AS_XLSX);
    }

    static Refusal encrypted() {
        return new Refusal(
                Code.UNSUPPORTED_FORMAT,
                "The workbook is encrypted or protected by a password. Open it, remove the protection and save a copy.");
    }
}
