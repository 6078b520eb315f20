package dev.loadbay.workspace.files;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.S3Access;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.ObjectVersion;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * A folder in an S3 bucket. Keys are given without its prefix, and the store's failures come out as refusals.
 *
 * @param prefix empty, or ending in a slash
 */
public record Bucket(S3Access access, String name, String prefix) {
    private static final Pattern URL = Pattern.compile("s3://([\\w.-]{3,255})(?:/+(\\P{Cc}*?))?/*");

    /** {@code name} is the key's last part, and {@code tag} changes with its content. */
    public record Listed(String name, long size, Instant modified, String tag) {}

    public static Bucket at(String url, S3Access access) {
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            throw new Refusal(Code.USAGE, "A place in S3 is written s3://BUCKET or s3://BUCKET/FOLDER.");
        }
        String folder = requireNonNullElse(parts.group(2), "");
        return new Bucket(access, parts.group(1), folder.isEmpty() ? "" : folder + "/");
    }

    public String url() {
        return "s3://" + name + "/" + prefix;
    }

    /** Only the store's code is repeated, because its message may quote the request with its keys. */
    <T> T call(Function<S3Client, T> request) {
        try {
            return request.apply(access.sharedClient());
        } catch (S3Exception refused) {
            String code = requireNonNullElse(refused.awsErrorDetails().errorCode(), "status " + refused.statusCode());
            throw switch (code) {
                case "NoSuchKey", "NoSuchUpload" ->
                    new Refusal(Code.NOT_FOUND, "The file is no longer in " + url() + ".");
                case "PreconditionFailed", "InvalidPart" ->
                    new Refusal(Code.FILE_CHANGED, "The file changed in " + url() + " meanwhile. Try again.");
                default ->
                    new Refusal(
                            refused.statusCode() < 500 ? Code.PERMISSION : Code.CONNECTION,
                            access + " refused a request for " + url() + " (" + code
                                    + "). Check the bucket, the region, the keys and their rights.");
            };
        } catch (SdkException unreachable) {
            throw new Refusal(
                    Code.CONNECTION,
                    access + " does not answer. Check its address, and that it is running.",
                    unreachable);
        }
    }

    /** The files whose keys start so, without those in deeper folders. One page is held at a time. */
    public void list(String start, Consumer<Listed> action) {
        call(s3 -> {
            for (S3Object found : s3.listObjectsV2Paginator(request -> request.bucket(name)
                            .prefix(prefix + start)
                            .delimiter("/")
                            .encodingType(EncodingType.URL))
                    .contents()) {
                if (!found.key().endsWith("/")) {
                    action.accept(new Listed(
                            found.key().substring(found.key().lastIndexOf('/') + 1),
                            found.size(),
                            found.lastModified(),
                            found.eTag()));
                }
            }
            return true;
        });
    }

    /** With a {@code tag}, it refuses any other content. */
    public InputStream open(String key, @Nullable String tag) {
        return call(s3 ->
                s3.getObject(request -> request.bucket(name).key(prefix + key).ifMatch(tag)));
    }

    public boolean has(String key, long size) {
        return call(s3 -> s3.listObjectsV2(
                        request -> request.bucket(name).prefix(prefix + key).maxKeys(1)))
                .contents()
                .stream()
                .anyMatch(found -> found.key().equals(prefix + key) && found.size() == size);
    }

    public void put(String key, byte[] bytes) {
        call(s3 -> s3.putObject(request -> request.bucket(name).key(prefix + key), RequestBody.fromBytes(bytes)));
    }

    public void delete(String key) {
        call(s3 -> s3.deleteObject(request -> request.bucket(name).key(prefix + key)));
    }

    /** Of every key that starts so. False if the store, or its keys' rights, do not allow that. */
    public boolean deleteVersions(String start) {
        return call(s3 -> {
            try {
                for (ObjectVersion version : s3
                        .listObjectVersionsPaginator(
                                request -> request.bucket(name).prefix(prefix + start))
                        .versions()
                        .stream()
                        .toList()) {
                    s3.deleteObject(
                            request -> request.bucket(name).key(version.key()).versionId(version.versionId()));
                }
                return true;
            } catch (S3Exception refused) {
                if (refused.statusCode() >= 500 && refused.statusCode() != HttpURLConnection.HTTP_NOT_IMPLEMENTED) {
                    throw refused;
                }
                return false;
            }
        });
    }

    public Multipart begin(String key) {
        return new Multipart(
                this,
                key,
                call(s3 -> s3.createMultipartUpload(
                                request -> request.bucket(name).key(prefix + key)))
                        .uploadId());
    }

    /** The multipart uploads under keys that start so, which were begun before then and never finished. */
    public List<Multipart> unfinished(String start, Instant before) {
        return call(s3 ->
                s3
                        .listMultipartUploadsPaginator(
                                request -> request.bucket(name).prefix(prefix + start))
                        .uploads()
                        .stream()
                        .filter(upload -> begunAt(s3, upload).isBefore(before))
                        .map(upload -> new Multipart(this, upload.key().substring(prefix.length()), upload.uploadId()))
                        .toList());
    }

    /** SeaweedFS does not say, so there the first part tells. */
    private Instant begunAt(S3Client s3, MultipartUpload upload) {
        return upload.initiated() != null
                ? upload.initiated()
                : s3
                        .listParts(request -> request.bucket(name)
                                .key(upload.key())
                                .uploadId(upload.uploadId())
                                .maxParts(1))
                        .parts()
                        .stream()
                        .map(part -> part.lastModified())
                        .findFirst()
                        .orElseGet(Instant::now);
    }
}
