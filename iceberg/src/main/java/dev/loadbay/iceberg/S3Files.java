package dev.loadbay.iceberg;

import dev.loadbay.core.Job;
import dev.loadbay.core.S3Access;
import java.net.URI;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.iceberg.aws.s3.S3FileIO;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.StorageCredential;
import org.apache.iceberg.io.SupportsStorageCredentials;

/** A table's files in S3. A catalog may hand out other keys for each prefix of their locations. */
final class S3Files implements FileIO, SupportsStorageCredentials {
    static final String ENDPOINT = "s3.endpoint";
    static final String REGION = "client.region";

    private final Map<String, String> settings;
    private final Job job;
    private final Map<String, S3FileIO> byPrefix = new ConcurrentHashMap<>();
    private volatile List<StorageCredential> credentials = List.of();
    private volatile Supplier<FileIO> renewal = () -> this;

    /** {@code settings} are the connection's and the catalog's. */
    S3Files(Map<String, String> settings, Job job) {
        this.settings = settings;
        this.job = job;
    }

    /** {@code renewal} asks the catalog for the table again, which gives its files with fresh keys. */
    void renewKeysBy(Supplier<FileIO> renewal) {
        this.renewal = renewal;
    }

    @Override
    public void setCredentials(List<StorageCredential> credentials) {
        this.credentials = credentials;
    }

    @Override
    public List<StorageCredential> credentials() {
        return credentials;
    }

    private StorageCredential credentialOf(String location) {
        return credentials.stream()
                .filter(credential -> location.startsWith(credential.prefix()))
                .max(Comparator.comparingInt(credential -> credential.prefix().length()))
                .orElseGet(() -> StorageCredential.create("s3", settings));
    }

    private Map<String, String> settingsOf(String location) {
        Map<String, String> merged = new HashMap<>(settings);
        merged.putAll(credentialOf(location).config());
        return merged;
    }

    private S3FileIO storeOf(String location) {
        return byPrefix.computeIfAbsent(credentialOf(location).prefix(), _ -> open(location));
    }

    private S3FileIO open(String location) {
        Map<String, String> stated = settingsOf(location);
        S3Keys keys = new S3Keys(stated, () -> ((S3Files) renewal.get()).settingsOf(location), job);
        URI endpoint = stated.containsKey(ENDPOINT) ? URI.create(stated.get(ENDPOINT)) : null;
        String region = stated.getOrDefault(REGION, System.getenv().getOrDefault("AWS_REGION", "us-east-1"));
        S3FileIO store = new S3FileIO(() -> S3Access.newClient(endpoint, region, keys, job), () -> {
            throw new UnsupportedOperationException("Only Iceberg's accelerator, which is off, asks for this client");
        });
        // A catalog's settings may also name classes to load and local folders to fill. Those are left out.
        Map<String, String> encryption = new HashMap<>(stated);
        encryption.keySet().removeIf(name -> !name.startsWith("s3.sse."));
        store.initialize(encryption);
        return store;
    }

    @Override
    public InputFile newInputFile(String location) {
        return storeOf(location).newInputFile(location);
    }

    @Override
    public InputFile newInputFile(String location, long length) {
        return storeOf(location).newInputFile(location, length);
    }

    @Override
    public OutputFile newOutputFile(String location) {
        return storeOf(location).newOutputFile(location);
    }

    @Override
    public void deleteFile(String location) {
        storeOf(location).deleteFile(location);
    }

    @Override
    public Map<String, String> properties() {
        return Map.of();
    }

    @Override
    public void close() {
        byPrefix.values().forEach(S3FileIO::close);
        byPrefix.clear();
    }
}
