package dev.loadbay.iceberg;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Json;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.FileIO;

/**
 * A local list of the files that one commit is to add, each noted before it is created. By it they are deleted if the
 * commit does not happen, also after a crash. Once the commit has been sent, they are kept for as long as it could
 * still arrive: until the table has moved past the snapshot that it builds on.
 */
final class Journal {
    private static final String SENT = "sent ";
    private static final String REFUSED = "refused";

    private final Path file;

    /** A commit as the journal knows it. Sequence numbers only rise, even through a rollback. */
    private record Sent(String table, long sequence, long snapshotId) {}

    private Journal(Path file) {
        this.file = file;
    }

    static Journal in(Path folder) {
        return new Journal(folder.resolve(UUID.randomUUID().toString()));
    }

    /** Those of imports that have ended. The table's turn must be held. */
    static List<Journal> leftIn(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(Journal::new).toList();
        }
    }

    synchronized void add(String line) throws IOException {
        Files.createDirectories(requireNonNull(file.getParent()));
        Files.writeString(file, line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    /** The commit that leads to {@code next} is about to be sent. */
    void sending(TableMetadata next) throws IOException {
        Snapshot snapshot = next.currentSnapshot();
        add(SENT + Json.write(new Sent(next.uuid(), snapshot.sequenceNumber(), snapshot.snapshotId())));
        // If this line were lost with the power, the files of a commit would be taken for leftovers.
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(false);
        }
    }

    /** The commit that was sent last is sure not to have happened. */
    void refused() throws IOException {
        add(REFUSED);
    }

    void committed() throws IOException {
        Files.deleteIfExists(file);
    }

    /** Deletes the files, unless their commit has happened or still may. {@code current} loads the table. */
    void settle(FileIO files, Supplier<Optional<LakeTable>> current) throws IOException {
        List<String> lines = Files.exists(file) ? Files.readAllLines(file) : List.of();
        String last =
                lines.reversed().stream().filter(Journal::isMark).findFirst().orElse(REFUSED);
        if (!last.equals(REFUSED)) {
            Sent sent = Json.read(last.substring(SENT.length()), Sent.class);
            LakeTable table = current.get().orElse(null);
            if (table == null || (isSame(table, sent) && table.metadata.lastSequenceNumber() < sent.sequence())) {
                return;
            }
            if (!isSame(table, sent) || mayHaveArrived(table, sent)) {
                committed();
                return;
            }
        }
        lines.stream().filter(line -> !isMark(line)).forEach(files::deleteFile);
        committed();
    }

    private static boolean isMark(String line) {
        return line.startsWith(SENT) || line.equals(REFUSED);
    }

    /** The table may have been renamed, with another put in its place. */
    private static boolean isSame(LakeTable table, Sent sent) {
        return Objects.equals(table.metadata.uuid(), sent.table());
    }

    /** Only another snapshot with the commit's sequence number proves that it has lost. */
    private static boolean mayHaveArrived(LakeTable table, Sent sent) {
        return table.metadata.snapshot(sent.snapshotId()) != null
                || sent.sequence() == 0
                || table.metadata.snapshots().stream().noneMatch(other -> other.sequenceNumber() == sent.sequence());
    }
}
