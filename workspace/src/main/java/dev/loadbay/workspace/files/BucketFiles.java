package dev.loadbay.workspace.files;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.S3Access;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.presigner.S3Presigner;

/**
 * Files in an S3 bucket, read through a cache.
 *
 * @param publicEndpoint where browsers reach the store, if not where Loadbay does
 * @param earlier what was kept before the bucket came into use
 */
public record BucketFiles(Bucket bucket, @Nullable URI publicEndpoint, FileCache cache, DiskFiles earlier)
        implements FileStore {
    static final String VARIABLE = "LOADBAY_STORAGE";
    private static final Duration LINK_LIFE = Duration.ofMinutes(10);

    static FileStore of(Map<String, String> environment, DiskFiles home) {
        String url = environment.getOrDefault(VARIABLE, "");
        if (!url.startsWith("s3://")) {
            throw new Refusal(
                    Code.USAGE, VARIABLE + " is written s3://BUCKET/FOLDER. Leave it unset to keep files in the home.");
        }
        return new BucketFiles(
                Bucket.at(url, S3Access.of(environment)),
                S3Access.first(environment, "LOADBAY_S3_PUBLIC_ENDPOINT")
                        .map(S3Access::endpoint)
                        .orElse(null),
                FileCache.of(home.folder().resolve("cache"), environment),
                home);
    }

    @Override
    public void keep(String key, Path file) throws IOException {
        long size = Files.size(file);
        int partSize = Multipart.partSize(size);
        if (size <= partSize) {
            bucket.put(key, Files.readAllBytes(file));
        } else if (!bucket.has(key, size)) {
            Multipart parts = bucket.begin(key);
            try (InputStream bytes = Files.newInputStream(file)) {
                List<Multipart.Piece> sent = new ArrayList<>();
                for (long at = 0; at < size; at += partSize) {
                    sent.add(parts.send(sent.size() + 1, bytes.readNBytes(partSize)));
                }
                parts.finish(sent);
            } catch (IOException | RuntimeException failure) {
                parts.abort();
                throw failure;
            }
        }
    }

    @Override
    public Path local(String key) throws IOException {
        return earlier.mayHave(key)
                ? earlier.local(key)
                : cache.get(location(key), copy -> {
                    try (InputStream bytes = bucket.open(key, null)) {
                        Files.copy(bytes, copy);
                    }
                });
    }

    @Override
    public InputStream open(String key) throws IOException {
        return earlier.mayHave(key) ? earlier.open(key) : bucket.open(key, null);
    }

    @Override
    public boolean mayHave(String key) {
        return true;
    }

    @Override
    public String location(String key) {
        return bucket.url() + key;
    }

    @Override
    public void delete(String key) throws IOException {
        bucket.delete(key);
        cache.drop(location(key));
        earlier.delete(key);
    }

    @Override
    public boolean erase(String key) throws IOException {
        delete(key);
        return bucket.deleteVersions(key);
    }

    /** An address that takes this part, of exactly this size, for a short while and with no other key. */
    public URI link(Multipart file, int number, long size) {
        try (S3Presigner signer = bucket.access().signer(publicEndpoint)) {
            return file.link(signer, number, size, LINK_LIFE);
        }
    }

    /** Where those addresses lead. */
    public String origin() {
        URI any = link(new Multipart(bucket, ORIGINALS, "any"), 1, 1);
        return any.getScheme() + "://" + any.getRawAuthority();
    }
}
