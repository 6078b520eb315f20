package dev.loadbay.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.Refusal;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.Source;
import dev.loadbay.workspace.access.Level;
import dev.loadbay.workspace.state.Addresses;
import dev.loadbay.workspace.state.HistoryEntry;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Leads a saved rejects file to its import's table. The import that it names is only a claim, so the actor's rights decide. */
public record SavedRejects(Workspace workspace) {
    private static final int HEAD_BYTES = 16 << 10;

    private static final Pattern ADDED_HEADER =
            Pattern.compile("(?<!\\w)(" + RejectsFileColumns.LINE + "|" + RejectsFileColumns.IMPORT + ")(?!\\w)");

    /** A packed file or a workbook up to this size is opened twice in no time. */
    private static final long SMALL_FILE = 1 << 20;

    private static final Pattern PLAIN_TEXT = Pattern.compile("(?i).*\\.(csv|tsv|txt|json|jsonl|ndjson)");

    /** Where a task is to run. */
    public record Aim(Connection connection, FileTask task) {}

    /** Changes nothing if the user has named a table, or has chosen a connection that is not the import's. */
    public Aim follow(Connection connection, boolean isChosen, FileTask task) {
        HistoryEntry first = task.options().has(Option.TABLE)
                ? null
                : editable(importNamedBy(task)).orElse(null);
        boolean isThere = first != null && Addresses.haveSameDatabase(first.connection(), connection.address());
        if (first == null || (isChosen && !isThere)) {
            return new Aim(connection, task);
        }
        return new Aim(
                isThere ? connection : workspace.connectionOf(first, null),
                task.with(task.options().with(Option.TABLE, first.table().toString())));
    }

    /** Null unless the actor may change the import of this id, and has a saved connection to its database. */
    Review.@Nullable Origin origin(@Nullable String id) {
        return editable(id)
                .flatMap(entry -> new ImportConnection(workspace, entry)
                        .name()
                        .map(name -> new Review.Origin(
                                entry.id(), name, entry.table().toString())))
                .orElse(null);
    }

    /** The import of this id, if there is one and the actor may change it. */
    private Optional<HistoryEntry> editable(@Nullable String id) {
        return id == null
                        || !workspace.history().has(id)
                        || !workspace
                                .permissions()
                                .may(
                                        Level.EDIT,
                                        workspace.history().folderOf(id).orElse(null))
                ? Optional.empty()
                : Optional.of(workspace.history().get(id))
                        .filter(entry -> entry.report().table() != null);
    }

    private static @Nullable String importNamedBy(FileTask task) {
        try (Source source = mayBeOne(task.upload()) ? task.open(Target.FILE) : null) {
            return source == null ? null : importNamedBy(source);
        } catch (IOException | Refusal _) {
            // The import itself says why the file cannot be read.
            return null;
        }
    }

    static @Nullable String importNamedBy(Source source) throws IOException {
        return source instanceof RejectsFile saved
                ? saved.importId()
                : RejectsFile.isOne(source.layout()) ? new RejectsFile(source).importId() : null;
    }

    /** Spares other files the time of being opened twice. */
    private static boolean mayBeOne(Upload upload) throws IOException {
        try (InputStream bytes = Files.newInputStream(upload.file())) {
            String head = new String(bytes.readNBytes(HEAD_BYTES), UTF_8).replace("\0", "");
            return ADDED_HEADER.matcher(head).find()
                    || (!PLAIN_TEXT.matcher(upload.name()).matches()
                            && (upload.size() <= SMALL_FILE
                                    || upload.name().toLowerCase(Locale.ROOT).contains("reject")));
        }
    }
}
