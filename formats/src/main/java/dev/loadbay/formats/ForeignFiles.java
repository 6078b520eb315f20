package dev.loadbay.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import java.util.List;
import java.util.regex.Pattern;

/** Recognises the files that people mistake for data, to say what they are and what to do. */
final class ForeignFiles {
    private record Kind(String start, String what, String wayOut) {}

    private static final String EXPORT = "Export the table as CSV or xlsx from the program that made it.";
    private static final String UNPACK = "Unpack it first; Loadbay opens gz, zst and zip.";
    private static final int BYTES_SHOWN = 1024;

    private static final List<Kind> KINDS = List.of(
            new Kind("%PDF-", "a PDF", EXPORT),
            new Kind("\u0089PNG|\u00ff\u00d8\u00ff|GIF8[79]a|II\\*\u0000|MM\u0000\\*|RIFF....WEBP", "an image", EXPORT),
            new Kind("\\{\\\\rtf", "a rich-text document", EXPORT),
            new Kind("7z\u00bc\u00af", "a 7z archive", UNPACK),
            new Kind("Rar!\u001a", "a RAR archive", UNPACK),
            new Kind("BZh[1-9]1AY", "a bzip2 file", UNPACK),
            new Kind("\u00fd7zXZ", "an xz file", UNPACK),
            new Kind("\u0004\"M\u0018", "an lz4 file", UNPACK),
            new Kind(".{257}ustar[\u0000 ]", "a tar archive", UNPACK),
            new Kind(
                    "PK\u0003\u0004",
                    "a zip archive inside another, or a document that is no workbook",
                    "Unpack it, or save its table as CSV or xlsx."),
            new Kind("SQLite format 3\u0000", "a SQLite database", EXPORT),
            new Kind(".{8}DUCK[^ -~]", "a DuckDB database", "Use it as a connection, with -c duckdb:PATH."),
            new Kind("ARROW1|ORC[^ -~]", "an Arrow or ORC file", "Save it as Parquet."),
            new Kind("version https://git-lfs", "a Git LFS pointer, not the data", "Fetch the file with git lfs pull."),
            new Kind(
                    "(?i)(\u00ef\u00bb\u00bf)?\\s*+<(!doctype html|(html|head|table|meta)[ >])",
                    "a web page",
                    "If it opens in a spreadsheet, save it as CSV or xlsx; else download the file again."),
            new Kind("(\u00ef\u00bb\u00bf)?\\s*+<\\?xml", "an XML document", EXPORT));

    private ForeignFiles() {}

    static void refuse(byte[] head) {
        String start = new String(head, 0, Math.min(head.length, BYTES_SHOWN), ISO_8859_1);
        for (Kind kind : KINDS) {
            if (Pattern.compile(kind.start(), Pattern.DOTALL).matcher(start).lookingAt()) {
                throw new Refusal(
                        Code.UNSUPPORTED_FORMAT,
                        "This is " + kind.what() + ", which Loadbay does not read. " + kind.wayOut());
            }
        }
    }
}
