package dev.loadbay.formats.excel;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A workbook's sheets with their sizes, and those that {@code --sheet} picks. */
final class SheetChoice {
    private final List<Book.Sheet> sheets;
    private final List<SheetSummary> summaries = new ArrayList<>();
    private final Options options;

    SheetChoice(Book book, Options options, Job job) throws IOException {
        this.options = options;
        sheets = book.sheets();
        for (Book.Sheet sheet : sheets) {
            summaries.add(SheetSummary.of(sheet, options, job));
        }
    }

    List<SheetSummary> summaries() {
        return summaries;
    }

    /** At least one. With no option, the first visible sheet that has values. */
    List<Book.Sheet> chosen() {
        return options.has(Option.SHEET)
                ? options.all(Option.SHEET).stream()
                        .flatMap(wanted -> matching(wanted).stream())
                        .distinct()
                        .toList()
                : visible().subList(0, 1);
    }

    /** Names the visible sheets that are left unread, if the user has not picked. */
    List<String> notes() {
        List<String> unread = options.has(Option.SHEET)
                ? List.of()
                : visible().stream().skip(1).map(Book.Sheet::name).toList();
        return unread.isEmpty()
                ? List.of()
                : List.of("Only the sheet " + Words.quoted(chosen().getFirst().name()) + " is read, not "
                        + Words.quotedList(unread) + ". Pick with --sheet NAME, or take them all with --sheet all.");
    }

    private List<Book.Sheet> matching(String wanted) {
        Optional<Book.Sheet> exact = first(sheet -> sheet.name().equals(wanted));
        if (exact.isEmpty() && wanted.equals("all")) {
            return visible();
        }
        return List.of(exact.or(() -> first(sheet -> sheet.name().strip().equalsIgnoreCase(wanted.strip())))
                .or(() -> first(sheet -> wanted.equals(Integer.toString(sheets.indexOf(sheet) + 1))))
                .orElseThrow(() -> new Refusal(
                        Code.NOT_FOUND,
                        "The workbook has no sheet " + Words.quoted(wanted)
                                + ". Give --sheet the name or number of one: "
                                + Words.quotedList(
                                        sheets.stream().map(Book.Sheet::name).toList()) + ".")));
    }

    private Optional<Book.Sheet> first(Predicate<Book.Sheet> test) {
        return sheets.stream().filter(test).findFirst();
    }

    private List<Book.Sheet> visible() {
        List<Book.Sheet> visible = IntStream.range(0, sheets.size())
                .filter(index -> summaries.get(index).offersTable())
                .mapToObj(sheets::get)
                .toList();
        if (visible.isEmpty()) {
            List<String> hidden = sheets.stream()
                    .filter(Book.Sheet::hidden)
                    .map(Book.Sheet::name)
                    .toList();
            throw new Refusal(
                    Code.EMPTY_FILE,
                    "The workbook has no visible sheet with values. "
                            + (hidden.isEmpty()
                                    ? "Export or download it again."
                                    : "Pick a hidden one with --sheet: " + Words.quotedList(hidden) + "."));
        }
        return visible;
    }
}
