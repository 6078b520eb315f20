package dev.loadbay.workspace.inboxes;

import dev.loadbay.core.Blocking;
import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Scratch;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Input;
import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.FileTask;
import dev.loadbay.workspace.Importer;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Status;
import dev.loadbay.workspace.Upload;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.inboxes.InboxStore.Known;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * One file on its way from an inbox's folder into the table.
 *
 * <p>Its imports' ids follow from the inbox, the name, the content and the delivery before it under that name. Whoever
 * takes it again, after a crash or at the same time, therefore has the same ids, and the table's ledger lets each in once.
 */
record Delivery(
        Workspace workspace,
        Inbox inbox,
        WatchedFolder.Found file,
        Connection connection,
        Options options,
        Inboxes.Work work) {
    private static final int LONGEST_NAME = 255;

    /** Whether it ended for a reason outside the file, so that it is worth another try. */
    static boolean mayPass(Report report) {
        return Set.of(Status.FAILED, Status.CANCELLED, Status.UNKNOWN).contains(report.status())
                || (report.error() != null && report.error().code().equals(Code.OTHER_FOLDER.id()));
    }

    /** As the history shows it. Its end is kept, because that tells its format. */
    String name() {
        String plain = file.name().replaceAll("[\\p{Cc}\\\\]", "_");
        return plain.substring(Math.max(0, plain.length() - LONGEST_NAME));
    }

    /** Gives no report if the content has been dealt with already, and throws if the file cannot be fetched. */
    List<Report> take() throws IOException {
        InboxStore store = new InboxStore(workspace.state());
        Known known = store.known(inbox, List.of(file.name())).getFirst();
        if (known.isDone() && known.version().equals(file.version())) {
            return List.of();
        }
        if (!work.limits().allowsUpload(file.size())) {
            Report tooLarge = Importer.refused(
                    idOf(inbox.id(), file.name(), file.version()),
                    workspace,
                    connection,
                    name(),
                    options,
                    work.limits().uploadTooLarge(),
                    work.jobs().get());
            store.noteDone(inbox, file, known.sha256(), known.arrival(), known.arrival());
            return List.of(tooLarge);
        }
        try (Scratch scratch = new Scratch()) {
            Path copy = scratch.beside(
                    Files.createDirectories(workspace.home().incoming()).resolve("copy"));
            Job fetching = work.jobs().get();
            Blocking.untilStopped(fetching, () -> file.fetching().copyTo(copy, fetching));
            if (Files.size(copy) != file.size()) {
                throw WatchedFolder.changed();
            }
            Upload upload =
                    Upload.received(name(), copy, scratch, fetched -> workspace.keepOriginal(fetched.sha256(), copy));
            String sha256 = upload.sha256();
            boolean isNew = !sha256.equals(known.sha256());
            String delivery = isNew ? idOf(inbox.id(), file.name(), sha256, known.arrival()) : known.arrival();
            List<Report> reports = isNew ? load(upload, delivery) : List.of();
            if (reports.stream().noneMatch(Delivery::mayPass)) {
                store.noteDone(inbox, file, sha256, delivery, known.arrival());
            }
            return reports;
        }
    }

    private List<Report> load(Upload upload, String delivery) {
        List<Report> reports = new ArrayList<>();
        Job opening = work.jobs().get();
        try (Input input = workspace.open(upload, options, opening)) {
            FileTask.checkParts(input.parts(), options);
            for (Input.Part part : input.parts()) {
                if (reports.stream().noneMatch(Delivery::mayPass)) {
                    reports.add(Importer.runGuarded(
                            idOf(delivery, part.entry(), part.sheet()),
                            workspace,
                            connection,
                            new FileTask(upload, part, options, work.jobs().get()),
                            new Doorkeeper(workspace, connection)));
                }
            }
        } catch (IOException | RuntimeException failure) {
            reports.add(
                    Importer.refused(delivery, workspace, connection, upload, options, Refusal.of(failure), opening));
        }
        return reports;
    }

    private static String idOf(String... facts) {
        ByteBuffer hash = ByteBuffer.wrap(DigestUtils.sha256(Json.write(facts)));
        return new UUID(hash.getLong(), hash.getLong()).toString();
    }
}
