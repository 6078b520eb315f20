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
import dev.loadbay.workspace.Home;
import dev.loadbay.workspace.state.Draft;
import dev.loadbay.workspace.state.HistoryEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The file of a past import, as it was sent. */
public record KeptOriginal(HistoryEntry entry, String name, Path file) {
    private static final int PREVIEW_ROWS = 200;

    public static Optional<KeptOriginal> of(HistoryEntry entry, Home home) {
        return Optional.ofNullable(entry.original())
                .map(path -> home.originals().resolve(Path.of(path).getFileName()))
                .filter(Files::exists)
                .map(file -> new KeptOriginal(
                        entry,
                        requireNonNullElse(entry.fileName(), entry.report().file()),
                        file));
    }

    /** The choices under which it reads, and goes to its table, as it did. One-off confirmations are not among them. */
    private Options choices() {
        Options options = new Options(entry.options())
                .only(option -> option.group() != Option.Group.LIMITS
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

    /** Its first rows, as they are written. */
    public Grid preview(Service service) throws IOException {
        Options options = service.limits().options().over(choices());
        Job job = service.newJob();
        try (Input input = service.inputs().open(file, name, options, job);
                Source source = FileJobs.parts(input, entry.archiveEntry())
                        .getFirst()
                        .opener()
                        .open(options, job)) {
            return Grid.written(source, PREVIEW_ROWS);
        }
    }

    /** A draft that holds the file again, with the choices that were made for it. */
    public Draft reopen(Uploads uploads) throws IOException {
        String connection = uploads.workspace()
                .connections()
                .nameOf(entry.connection())
                .orElseThrow(() -> new Refusal(
                        Code.NOT_FOUND,
                        "No saved connection leads to " + entry.connection()
                                + ". Add one, and then open the file again."));
        String upload = uploads.add(name, Files.size(file), link -> Files.createLink(link, file))
                .id();
        return new Draft(upload, entry.archiveEntry(), connection, choices().values(), name, "file", List.of(), null);
    }
}
