package dev.loadbay.workspace.inboxes;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.S3Access;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.files.Bucket;
import dev.loadbay.workspace.files.FileStore;
import dev.loadbay.workspace.inboxes.WatchedFolder.Found;
import java.io.InputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** A folder in S3, where a file is listed only once it is complete. */
record BucketFolder(Bucket bucket) implements WatchedFolder {
    /** What the login leaves out comes from the environment. */
    static BucketFolder of(String source, Inbox.Login login, Workspace workspace) {
        if ((login.accessKey() == null) != (login.password() == null)) {
            throw new Refusal(Code.USAGE, "Give both the access key and its secret, or neither.");
        }
        Map<String, String> settings = new HashMap<>(workspace.environment());
        settings.compute("LOADBAY_S3_ENDPOINT", (_, usual) -> login.endpoint() == null ? usual : login.endpoint());
        settings.compute("LOADBAY_S3_REGION", (_, usual) -> login.region() == null ? usual : login.region());
        if (login.accessKey() != null) {
            settings.put("LOADBAY_S3_ACCESS_KEY_ID", login.accessKey());
            settings.put("LOADBAY_S3_SECRET_ACCESS_KEY", requireNonNull(login.password()));
            settings.remove("LOADBAY_S3_SESSION_TOKEN");
        }
        Bucket bucket = Bucket.at(source, S3Access.of(settings));
        if (bucket.url().startsWith(workspace.files().location(FileStore.ORIGINALS))) {
            throw WatchedFolder.ownFolder();
        }
        return new BucketFolder(bucket);
    }

    @Override
    public void list(Consumer<Found> action) {
        bucket.list(
                "",
                file -> action.accept(new Found(
                        file.name(), file.size(), file.modified(), file.size() + " " + file.tag(), (copy, job) -> {
                            try (InputStream bytes = bucket.open(file.name(), file.tag())) {
                                job.copy(bytes, copy);
                            }
                        })));
    }

    @Override
    public boolean isSettled(Found file, Duration quiet) {
        return true;
    }
}
