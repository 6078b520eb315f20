package dev.loadbay.workspace.inboxes;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An inbox as an admin asks for it; see {@link Inbox}.
 *
 * @param hostKey the fingerprint of an SFTP server's key
 * @param password an SFTP user's, their private key's, or the secret of an S3 access key
 */
public record NewInbox(
        String name,
        String source,
        String table,
        @Nullable String connection,
        @Nullable String pattern,
        @Nullable String schedule,
        @Nullable String quiet,
        @Nullable Map<String, List<String>> options,
        @Nullable String hostKey,
        @Nullable String password,
        @Nullable String privateKey,
        @Nullable String endpoint,
        @Nullable String region,
        @Nullable String accessKey) {
    public static final String USUAL_SCHEDULE = "5m";
    public static final String USUAL_QUIET = "30s";

    @Override
    public String toString() {
        return name;
    }
}
