package dev.loadbay.iceberg;

import dev.loadbay.core.Blocking;
import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.iceberg.aws.AwsClientProperties;
import org.apache.iceberg.aws.s3.VendedCredentialsProvider;
import org.apache.iceberg.rest.RESTUtil;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkClientException;

/**
 * The keys to a table's files: the catalog's, the connection's or the environment's. The SDK's own search is not used,
 * because it ends at the metadata service. Keys that expire are renewed when half of their time has passed.
 */
final class S3Keys implements AwsCredentialsProvider {
    static final String ACCESS_KEY = "s3.access-key-id";
    static final String SECRET = "s3.secret-access-key";
    private static final String SESSION_TOKEN = "s3.session-token";
    private static final String EXPIRY = "s3.session-token-expires-at-ms";

    /** For a session whose end the catalog does not state. Amazon has none that is shorter. */
    private static final Duration SHORTEST_SESSION = Duration.ofMinutes(15);

    private final Map<String, String> settings;
    private final Job job;
    private final Supplier<Map<String, String>> freshSettings;
    private AwsCredentials keys;
    private Instant renewAt;

    S3Keys(Map<String, String> settings, Supplier<Map<String, String>> freshSettings, Job job) {
        this.settings = settings;
        this.job = job;
        this.freshSettings = freshSettings;
        keys = keysIn(settings);
        renewAt = halfwayToExpiry();
    }

    @Override
    public synchronized AwsCredentials resolveCredentials() {
        if (!Instant.now().isBefore(renewAt)) {
            try {
                keys = fromRefreshEndpoint().orElseGet(() -> keysIn(freshSettings.get()));
            } catch (RuntimeException failure) {
                if (keys.expirationTime().filter(Instant.now()::isBefore).isEmpty()) {
                    throw failure;
                }
            }
            renewAt = halfwayToExpiry();
        }
        return keys;
    }

    private Instant halfwayToExpiry() {
        Instant now = Instant.now();
        return keys.expirationTime()
                .map(expiry -> now.plus(Duration.between(now, expiry).dividedBy(2)))
                .orElse(Instant.MAX);
    }

    /** The endpoint gets the catalog's password, so one that is not the catalog's own is passed over. */
    private Optional<AwsCredentials> fromRefreshEndpoint() {
        String catalog = settings.get("uri");
        String endpoint =
                RESTUtil.resolveEndpoint(catalog, settings.get(AwsClientProperties.REFRESH_CREDENTIALS_ENDPOINT));
        if (endpoint == null || !endpoint.startsWith(catalog + "/")) {
            return Optional.empty();
        }
        Map<String, String> asking = new HashMap<>(settings);
        asking.remove(ACCESS_KEY);
        asking.put(VendedCredentialsProvider.URI, endpoint);
        try (VendedCredentialsProvider vended = VendedCredentialsProvider.create(asking)) {
            return Optional.of(Blocking.untilOverdue(job, vended::resolveCredentials));
        } catch (IOException | RuntimeException _) {
            // It may not know a table that is still being created, and the library takes only a single set of keys.
            return Optional.empty();
        }
    }

    private static AwsCredentials keysIn(Map<String, String> settings) {
        String key = settings.get(ACCESS_KEY);
        String secret = settings.get(SECRET);
        String token = settings.get(SESSION_TOKEN);
        String expiry = settings.get(EXPIRY);
        if (key == null || secret == null) {
            return fromEnvironment();
        }
        return token == null
                ? AwsBasicCredentials.create(key, secret)
                : AwsSessionCredentials.builder()
                        .accessKeyId(key)
                        .secretAccessKey(secret)
                        .sessionToken(token)
                        .expirationTime(
                                expiry == null
                                        ? Instant.now().plus(SHORTEST_SESSION)
                                        : Instant.ofEpochMilli(Long.parseLong(expiry)))
                        .build();
    }

    private static AwsCredentials fromEnvironment() {
        try {
            return EnvironmentVariableCredentialsProvider.create().resolveCredentials();
        } catch (SdkClientException _) {
            throw new Refusal(
                    Code.CONNECTION,
                    "There are no keys for S3. Put the access key before an @ in the URL and give its secret as the password, or set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.");
        }
    }
}
