package dev.loadbay.workspace.inboxes;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;

/** The files right in a folder, which are only ever read. Links and deeper folders are left out. For one thread. */
interface WatchedFolder extends AutoCloseable {
    /**
     * A file as it was listed.
     *
     * @param name the sender's text, and never a path
     * @param version changes whenever the content may have
     */
    record Found(String name, long size, Instant modified, String version, Fetching fetching) {}

    interface Fetching {
        /** Refuses with {@code FILE_CHANGED} or {@code NOT_FOUND} unless the copy is of the version that was found. */
        void copyTo(Path copy, Job job) throws IOException;
    }

    void list(Consumer<Found> action) throws IOException;

    /** Whether the file is sure to be complete, with no need to watch it stay unchanged for the quiet time. */
    boolean isSettled(Found file, Duration quiet);

    @Override
    default void close() throws IOException {}

    static WatchedFolder open(String source, Inbox.Login login, Workspace workspace) throws IOException {
        if (source.startsWith("sftp://")) {
            return SftpFolder.connect(source, login);
        }
        return source.startsWith("s3://")
                ? BucketFolder.of(source, login, workspace)
                : LocalFolder.of(source, workspace.home());
    }

    static Refusal changed() {
        return new Refusal(Code.FILE_CHANGED, "The file changed while it was being fetched.");
    }

    static Refusal ownFolder() {
        return new Refusal(Code.USAGE, "An inbox cannot watch Loadbay's own home or storage. Choose another folder.");
    }
}
