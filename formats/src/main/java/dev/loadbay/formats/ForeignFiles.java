package dev.loadbay.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import java.util.List;
import java.util.Locale;

/** Recognises the files that people mistake for data, to say what they are and what to do. */
final class ForeignFiles {
    /** A file is of this kind if one of the signatures stands at {@code offset}. */
    private record Kind(String what, String wayOut, int offset, List<String> signatures) {
        Kind(String what, String wayOut, String... signatures) {
            this(what, wayOut, 0, List.of(signatures));
        }
    }

    private static final String EXPORT = "Export the table as CSV or xlsx from the program that made it.";
    private static final String UNPACK = "Unpack it first; Loadbay opens gz, zst and zip.";
    private static final String UTF8_BOM = "\u00ef\u00bb\u00bf";
    private static final int BYTES_SHOWN = 1024;

    private static final List<Kind> MARKED = List.of(
            new Kind("a PDF", EXPORT, "%PDF-"),
            new Kind("an image", EXPORT, "\u0089PNG", "\u00ff\u00d8\u00ff"),
            new Kind("a rich-text document", EXPORT, "{\\rtf"),
            new Kind("a 7z archive", UNPACK, "7z\u00bc\u00af"),
            new Kind("a RAR archive", UNPACK, "Rar!\u001a"),
            new Kind("a bzip2 file", UNPACK, 4, List.of("1AY&SY")),
            new Kind("an xz file", UNPACK, "\u00fd7zXZ"),
            new Kind("an lz4 file", UNPACK, "\u0004\"M\u0018"),
            new Kind(
                    "a zip archive inside another, or a document that is no workbook",
                    "Unpack it, or save its table as CSV or xlsx.",
                    "PK\u0003\u0004"),
            new Kind(
                    "a Git LFS pointer, not the data", "Fetch the file with git lfs pull.", "version https://git-lfs"));

    /** Text could spell these signatures, so they count only beside a zero byte. */
    private static final List<Kind> BINARY = List.of(
            new Kind("an image", EXPORT, "GIF87a", "GIF89a", "II*\u0000", "MM\u0000*"),
            new Kind("an image", EXPORT, 8, List.of("WEBP")),
            new Kind("a tar archive", UNPACK, 257, List.of("ustar")),
            new Kind("a SQLite database", EXPORT, "SQLite format 3"),
            new Kind("a DuckDB database", "Use it as a connection, with -c duckdb:PATH.", 8, List.of("DUCK")),
            new Kind("an Arrow or ORC file", "Save it as Parquet.", "ARROW1", "ORC"));

    /** These are compared in lower case, after any BOM and white space. */
    private static final List<Kind> MARKUP = List.of(
            new Kind(
                    "a web page",
                    "If it opens in a spreadsheet, save it as CSV or xlsx; else download the file again.",
                    "<!doctype html",
                    "<html",
                    "<head>",
                    "<meta ",
                    "<table>",
                    "<table "),
            new Kind("an XML document", EXPORT, "<?xml"));

    private ForeignFiles() {}

    static void refuse(byte[] head) {
        String start = new String(head, 0, Math.min(head.length, BYTES_SHOWN), ISO_8859_1);
        refuse(start, MARKED);
        if (start.indexOf(0) >= 0) {
            refuse(start, BINARY);
        }
        String text = start.startsWith(UTF8_BOM) ? start.substring(UTF8_BOM.length()) : start;
        refuse(text.stripLeading().toLowerCase(Locale.ROOT), MARKUP);
    }

    private static void refuse(String start, List<Kind> kinds) {
        for (Kind kind : kinds) {
            for (String signature : kind.signatures()) {
                if (start.startsWith(signature, kind.offset())) {
                    throw new Refusal(
                            Code.UNSUPPORTED_FORMAT,
                            "This is " + kind.what() + ", which Loadbay does not read. " + kind.wayOut());
                }
            }
        }
    }
}
