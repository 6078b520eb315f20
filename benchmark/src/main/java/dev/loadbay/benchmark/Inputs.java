package dev.loadbay.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Writes the benchmark's files, once each. The same shape and size hold the same rows in every format. */
final class Inputs {
    /** Writes one file. */
    interface Maker {
        void make(Path file) throws IOException;
    }

    private static final DateTimeFormatter ISO_SECONDS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
    private static final DateTimeFormatter ITALIAN_DATE =
            DateTimeFormatter.ofPattern("dd/MM/uuuu[ HH:mm:ss]", Locale.ROOT);

    private static final DateTimeFormatter AMERICAN_DATE =
            DateTimeFormatter.ofPattern("M/d/uuuu[ h:mm:ss a]", Locale.ROOT);

    private final Path folder;
    private final DecimalFormat dollars = new DecimalFormat("$#,##0.00", DecimalFormatSymbols.getInstance(Locale.ROOT));
    private final DecimalFormat italianNumber =
            new DecimalFormat("#,##0.00", DecimalFormatSymbols.getInstance(Locale.ROOT));

    Inputs(Path folder) {
        this.folder = folder;
        DecimalFormatSymbols symbols = italianNumber.getDecimalFormatSymbols();
        symbols.setDecimalSeparator(',');
        symbols.setGroupingSeparator('.');
        italianNumber.setDecimalFormatSymbols(symbols);
    }

    Path file(Shape shape, int rows, String ending, Maker maker) throws IOException {
        Path file = folder.resolve(shape.name().toLowerCase(Locale.ROOT) + "_" + rows + "." + ending);
        if (!Files.exists(file)) {
            Path partial = Files.createDirectories(folder).resolve("partial." + ending);
            maker.make(partial);
            Files.move(partial, file);
        }
        return file;
    }

    Path csv(Shape shape, int rows) throws IOException {
        String separator = shape == Shape.EURO ? ";" : ",";
        String lineEnd = shape == Shape.EURO ? "\r\n" : "\n";
        return file(shape, rows, "csv", file -> {
            try (Writer out =
                    Files.newBufferedWriter(file, shape == Shape.EURO ? Charset.forName("windows-1252") : UTF_8)) {
                out.write(String.join(separator, shape.header()) + lineEnd);
                SplittableRandom random = new SplittableRandom(1);
                for (int row = 0; row < rows; row++) {
                    StringJoiner line = new StringJoiner(separator, "", lineEnd);
                    for (Object value : shape.row(row, random)) {
                        line.add(value == null ? "" : field(shape, value));
                    }
                    out.write(line.toString());
                }
            }
        });
    }

    private String field(Shape shape, Object value) {
        String text = switch (value) {
            case BigDecimal amount when shape == Shape.EURO -> italianNumber.format(amount);
            case Temporal moment when shape == Shape.EURO -> ITALIAN_DATE.format(moment);
            case BigDecimal amount when shape == Shape.PAYMENTS && amount.scale() == 2 -> dollars.format(amount);
            case Temporal moment when shape == Shape.PAYMENTS -> AMERICAN_DATE.format(moment);
            default -> plain(value);
        };
        boolean quoted = shape == Shape.EVENTS
                || (shape != Shape.EURO && text.chars().anyMatch(c -> c == ',' || c == '"' || c == '\n'));
        return quoted ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }

    private static String plain(Object value) {
        return switch (value) {
            case LocalDateTime moment -> ISO_SECONDS.format(moment);
            case OffsetDateTime instant -> DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(instant);
            case BigDecimal number -> number.toPlainString();
            default -> value.toString();
        };
    }

    /** Orders, one object a line, alone or in an array. None of their text needs an escape. */
    Path json(int rows, boolean asArray) throws IOException {
        List<String> keys = Shape.ORDERS.header();
        return file(Shape.ORDERS, rows, asArray ? "json" : "ndjson", file -> {
            try (Writer out = Files.newBufferedWriter(file)) {
                SplittableRandom random = new SplittableRandom(1);
                for (int row = 0; row < rows; row++) {
                    StringJoiner object = new StringJoiner(",", !asArray ? "{" : row == 0 ? "[{" : ",{", "}\n");
                    List<@Nullable Object> values = Shape.ORDERS.row(row, random);
                    for (int i = 0; i < keys.size(); i++) {
                        Object value = values.get(i);
                        String text = value == null
                                ? "null"
                                : value instanceof Number || value instanceof Boolean
                                        ? plain(value)
                                        : '"' + plain(value) + '"';
                        object.add('"' + keys.get(i) + "\":" + text);
                    }
                    out.write(object.toString());
                }
                out.write(asArray ? "]\n" : "");
            }
        });
    }

    /** Orders with shared strings, as Excel saves them. */
    Path xlsx(int rows) throws IOException {
        return file(Shape.ORDERS, rows, "xlsx", file -> {
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file));
                    Workbook book = new Workbook(out, "Loadbay", "1.0")) {
                Worksheet sheet = book.newWorksheet("Orders");
                SplittableRandom random = new SplittableRandom(1);
                for (int row = 0; row <= rows; row++) {
                    List<? extends @Nullable Object> values =
                            row == 0 ? Shape.ORDERS.header() : Shape.ORDERS.row(row - 1, random);
                    for (int column = 0; column < values.size(); column++) {
                        put(sheet, row, column, values.get(column));
                    }
                    if (row % 10_000 == 0) {
                        sheet.flush();
                    }
                }
            }
        });
    }

    private static void put(Worksheet sheet, int row, int column, @Nullable Object value) {
        switch (value) {
            case null -> {}
            case Number number -> sheet.value(row, column, number);
            case Boolean flag -> sheet.value(row, column, flag);
            case LocalDate date -> {
                sheet.value(row, column, date);
                sheet.style(row, column).format("yyyy-mm-dd").set();
            }
            case LocalDateTime moment -> {
                sheet.value(row, column, moment);
                sheet.style(row, column).format("yyyy-mm-dd hh:mm:ss").set();
            }
            default -> sheet.value(row, column, value.toString());
        }
    }
}
