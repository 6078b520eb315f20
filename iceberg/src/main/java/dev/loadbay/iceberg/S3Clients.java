package dev.loadbay.iceberg;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.S3Access;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.aws.s3.S3FileIO;
import org.apache.iceberg.aws.s3.S3FileIOAwsClientFactory;
import org.apache.iceberg.io.FileIO;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.services.s3.S3AsyncClient;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * Makes the clients of Iceberg's S3 storage, which finds this class by name. Keys and the region come from the catalog,
 * the connection or the environment's variables. The SDK's own search is not used, because it ends at the metadata service.
 */
public final class S3Clients implements S3FileIOAwsClientFactory {
    static final String ENDPOINT = "s3.endpoint";
    static final String REGION = "client.region";
    static final String ACCESS_KEY = "s3.access-key-id";
    static final String SECRET = "s3.secret-access-key";
    private static final String SESSION_TOKEN = "s3.session-token";

    private Map<String, String> settings = Map.of();

    /** A catalog's settings may also name classes to load and local folders to fill. Those are left out. */
    static FileIO files(Map<String, String> fromCatalog) {
        Map<String, String> settings = new HashMap<>(fromCatalog);
        settings.keySet()
                .removeIf(name -> !name.startsWith("s3.sse.")
                        && !Set.of(ENDPOINT, REGION, ACCESS_KEY, SECRET, SESSION_TOKEN)
                                .contains(name));
        settings.put("s3.client-factory-impl", S3Clients.class.getName());
        S3FileIO files = new S3FileIO();
        files.initialize(settings);
        return files;
    }

    @Override
    public void initialize(Map<String, String> properties) {
        settings = properties;
    }

    @Override
    public S3Client s3() {
        String endpoint = settings.get(ENDPOINT);
        AwsCredentials keys = credentials();
        return new S3Access(
                        endpoint == null ? null : URI.create(endpoint),
                        settings.getOrDefault(REGION, System.getenv().getOrDefault("AWS_REGION", "us-east-1")),
                        keys.accessKeyId(),
                        keys.secretAccessKey(),
                        keys instanceof AwsSessionCredentials session ? session.sessionToken() : null)
                .newClient();
    }

    private AwsCredentials credentials() {
        String key = settings.get(ACCESS_KEY);
        String secret = settings.get(SECRET);
        String token = settings.get(SESSION_TOKEN);
        if (key != null && secret != null) {
            return token == null
                    ? AwsBasicCredentials.create(key, secret)
                    : AwsSessionCredentials.create(key, secret, token);
        }
        try {
            return EnvironmentVariableCredentialsProvider.create().resolveCredentials();
        } catch (SdkClientException _) {
            throw new Refusal(
                    Code.CONNECTION,
                    "There are no keys for S3. Put the access key before an @ in the URL and give its secret as the password, or set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.");
        }
    }

    @Override
    public S3AsyncClient s3Async() {
        throw new UnsupportedOperationException("Only Iceberg's accelerator, which is off, asks for this client");
    }
}
