package dev.loadbay.core;

import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.S3Configuration;
import software.amazon.awssdk.services.s3.presigner.S3Presigner;

/**
 * How to reach an S3 store. Everything is stated, so the SDK never searches for keys or a region, a search that would end
 * at a cloud's metadata service.
 *
 * @param endpoint null for Amazon's
 */
public record S3Access(
        @Nullable URI endpoint,
        String region,
        String keyId,
        String secret,
        @Nullable String sessionToken) {
    /** A client is slow to make and safe to share. */
    private static final Map<S3Access, S3Client> CLIENTS = new ConcurrentHashMap<>();

    /** Loadbay's own variables beat the standard ones. */
    public static S3Access of(Map<String, String> environment) {
        String keys = first(environment, "LOADBAY_S3_ACCESS_KEY_ID").isPresent() ? "LOADBAY_S3_" : "AWS_";
        Supplier<Refusal> noKeys = () -> new Refusal(
                Code.CONNECTION,
                "There are no keys for S3. Set " + keys + "ACCESS_KEY_ID and " + keys + "SECRET_ACCESS_KEY.");
        return new S3Access(
                first(environment, "LOADBAY_S3_ENDPOINT", "AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL")
                        .map(S3Access::endpoint)
                        .orElse(null),
                first(environment, "LOADBAY_S3_REGION", "AWS_REGION", "AWS_DEFAULT_REGION")
                        .orElse("us-east-1"),
                first(environment, keys + "ACCESS_KEY_ID").orElseThrow(noKeys),
                first(environment, keys + "SECRET_ACCESS_KEY").orElseThrow(noKeys),
                first(environment, keys + "SESSION_TOKEN").orElse(null));
    }

    public static Optional<String> first(Map<String, String> environment, String... names) {
        return Stream.of(names)
                .map(name -> environment.getOrDefault(name, "").strip())
                .filter(value -> !value.isEmpty())
                .findFirst();
    }

    public static URI endpoint(String url) {
        if (!url.matches("https?://(\\w[\\w.-]*|\\[[\\p{XDigit}:]+])(:\\d{1,5})?(/[\\w./-]*)?")) {
            throw new Refusal(Code.USAGE, "An S3 endpoint is an address such as https://s3.example.com:9000.");
        }
        return URI.create(url);
    }

    public S3Client sharedClient() {
        return CLIENTS.computeIfAbsent(this, S3Access::newClient);
    }

    /** The caller closes it. */
    public S3Client newClient() {
        return newClient(endpoint, region, credentials(), http());
    }

    /** The same for one job, with keys that may change. Its requests end once the job is overdue. */
    public static S3Client newClient(@Nullable URI endpoint, String region, AwsCredentialsProvider keys, Job job) {
        return newClient(endpoint, region, keys, new WatchedHttpClient.Builder(http(), job));
    }

    private static SdkHttpClient.Builder<?> http() {
        return UrlConnectionHttpClient.builder()
                .connectionTimeout(Duration.ofSeconds(5))
                .socketTimeout(Duration.ofMinutes(2));
    }

    private static S3Client newClient(
            @Nullable URI endpoint, String region, AwsCredentialsProvider keys, SdkHttpClient.Builder<?> http) {
        S3ClientBuilder client = S3Client.builder()
                .httpClientBuilder(http)
                .defaultsMode(DefaultsMode.LEGACY)
                .region(Region.of(region))
                .credentialsProvider(keys)
                .serviceConfiguration(settings(endpoint))
                // Many stores other than Amazon's refuse the checksums that the SDK would add.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED);
        return (endpoint == null ? client : client.endpointOverride(endpoint)).build();
    }

    /** Signs addresses for those who reach the store at {@code publicEndpoint}. The caller closes it. */
    public S3Presigner signer(@Nullable URI publicEndpoint) {
        URI reached = publicEndpoint == null ? endpoint : publicEndpoint;
        S3Presigner.Builder signer = S3Presigner.builder()
                .region(Region.of(region))
                .credentialsProvider(credentials())
                .serviceConfiguration(settings(reached));
        return (reached == null ? signer : signer.endpointOverride(reached)).build();
    }

    private static S3Configuration settings(@Nullable URI endpoint) {
        return S3Configuration.builder()
                .pathStyleAccessEnabled(endpoint != null)
                .chunkedEncodingEnabled(false)
                .build();
    }

    private AwsCredentialsProvider credentials() {
        return StaticCredentialsProvider.create(
                sessionToken == null
                        ? AwsBasicCredentials.create(keyId, secret)
                        : AwsSessionCredentials.create(keyId, secret, sessionToken));
    }

    @Override
    public String toString() {
        return endpoint == null ? "Amazon S3" : endpoint.toString();
    }
}
