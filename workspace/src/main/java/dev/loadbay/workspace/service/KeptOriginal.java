package dev.loadbay.workspace.service;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Input;
import dev.loadbay.core.read.Source;
import dev.loadbay.workspace.Grid;
import dev.loadbay.workspace.ImportConnection;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.files.FileStore;
import dev.loadbay.workspace.state.Draft;
import dev.loadbay.workspace.state.HistoryEntry;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The file of a past import, as it was sent. */
public record KeptOriginal(HistoryEntry entry, String name, FileStore files, String key) {
    private static final int PREVIEW_ROWS = 200;

    public static Optional<KeptOriginal> of(HistoryEntry entry, FileStore files) {
        return Optional.ofNullable(entry.original())
                .map(FileStore::keyOfOriginal)
                .filter(files::mayHave)
                .map(key -> new KeptOriginal(entry, nameOf(entry), files, key));
    }

    private static String nameOf(HistoryEntry entry) {
        return requireNonNullElse(entry.fileName(), entry.report().file());
    }

    public InputStream open() throws IOException {
        return files.open(key);
    }

    /** Of these choices, those that make it read, and go to its table, as it did. Rules and one-off confirmations are not among them. */
    private static Options choices(HistoryEntry entry, Map<String, List<String>> made) {
        Options options = new Options(made)
                .only(option -> option.group() != Option.Group.LIMITS
                        && option.group() != Option.Group.RULES
                        && !Set.of(
                                        Option.YES,
                                        Option.ALLOW_SHRINK,
                                        Option.AGAIN,
                                        Option.SKIP_IMPORTED,
                                        Option.SUPERSEDE,
                                        Option.KEEP)
                                .contains(option));
        options = entry.report().table() == null
                ? options
                : options.with(Option.TABLE, entry.table().toString());
        return entry.report().read().get("sheet") instanceof String sheet
                ? options.without(Option.SHEET).with(Option.SHEET, sheet)
                : options;
    }

    public interface Reader<T> {
        T read(Source rows) throws IOException;
    }

    /** Opens it as its import did, under the limits that are among {@code present}. */
    public <T> T read(Input.Opener inputs, Options present, Job job, Reader<T> reader) throws IOException {
        return read(entry, files.local(key), inputs, present, job, reader);
    }

    /** The same for any copy of an import's file. */
    public static <T> T read(
            HistoryEntry entry, Path copy, Input.Opener inputs, Options present, Job job, Reader<T> reader)
            throws IOException {
        Options options = readingOptions(entry, present);
        try (Input input = inputs.open(copy, nameOf(entry), options, job);
                Source source = FileJobs.parts(input, entry.archiveEntry())
                        .getFirst()
                        .opener()
                        .open(options, job)) {
            return reader.read(source);
        }
    }

    /** The choices by which an import read its file, and the limits that are among {@code present}. */
    public static Options readingOptions(HistoryEntry entry, Options present) {
        return present.only(option -> option.group() == Option.Group.LIMITS).over(choices(entry, entry.options()));
    }

    /** Its first rows, as they are written. */
    public Grid preview(Service service, Workspace workspace) throws IOException {
        return read(
                workspace.adapters().inputs(),
                service.limits().options(),
                service.newJob(),
                rows -> Grid.written(rows, PREVIEW_ROWS));
    }

    /** A draft that holds the file again, with the choices that were made for it. */
    public Draft reopen(Uploads uploads) throws IOException {
        String connection = new ImportConnection(uploads.workspace(), entry)
                .name()
                .orElseThrow(
                        () -> new Refusal(
                                Code.NOT_FOUND,
                                "No saved connection leads to this import's database. Have one added, and then open the file again."));
        String upload = uploads.addKept(name, entry.size(), key).id();
        return new Draft(
                upload,
                entry.archiveEntry(),
                connection,
                choices(entry, entry.chosen()).values(),
                name,
                "file",
                List.of(),
                null);
    }
}
