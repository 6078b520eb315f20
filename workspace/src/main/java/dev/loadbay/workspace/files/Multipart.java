package dev.loadbay.workspace.files;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.presigner.S3Presigner;

/** A file that reaches a bucket in parts, numbered from 1. Once it is finished, no part can be sent again. */
public record Multipart(Bucket bucket, String key, String id) {
    private static final int USUAL_PART_SIZE = 8 << 20;
    private static final int MOST_PARTS = 10_000;

    /** {@code tag} is the store's receipt for the part's content. */
    public record Piece(int number, long size, String tag) {
        public Piece {
            tag = tag.replace("\"", "");
        }
    }

    /** The size of every part of such a file but the last. */
    public static int partSize(long fileSize) {
        return Math.clamp(Math.ceilDiv(fileSize, MOST_PARTS), USUAL_PART_SIZE, 1 << 30);
    }

    private String path() {
        return bucket.prefix() + key;
    }

    public Piece send(int number, byte[] bytes) {
        return new Piece(
                number,
                bytes.length,
                bucket.call(s3 -> s3.uploadPart(
                                request -> request.bucket(bucket.name())
                                        .key(path())
                                        .uploadId(id)
                                        .partNumber(number),
                                RequestBody.fromBytes(bytes)))
                        .eTag());
    }

    URI link(S3Presigner signer, int number, long size, Duration life) {
        return URI.create(signer.presignUploadPart(link -> link.signatureDuration(life)
                        .uploadPartRequest(request -> request.bucket(bucket.name())
                                .key(path())
                                .uploadId(id)
                                .partNumber(number)
                                .contentLength(size)))
                .url()
                .toString());
    }

    /** What the store holds now. */
    public Set<Piece> pieces() {
        return bucket.call(s3 ->
                s3
                        .listPartsPaginator(request ->
                                request.bucket(bucket.name()).key(path()).uploadId(id))
                        .parts()
                        .stream()
                        .map(part -> new Piece(part.partNumber(), part.size(), part.eTag()))
                        .collect(Collectors.toSet()));
    }

    public void finish(List<Piece> pieces) {
        List<CompletedPart> parts = pieces.stream()
                .map(piece -> CompletedPart.builder()
                        .partNumber(piece.number())
                        .eTag('"' + piece.tag() + '"')
                        .build())
                .toList();
        bucket.call(s3 -> s3.completeMultipartUpload(request ->
                request.bucket(bucket.name()).key(path()).uploadId(id).multipartUpload(whole -> whole.parts(parts))));
    }

    /** Does nothing if it has ended already. */
    public void abort() {
        try {
            bucket.call(s3 -> s3.abortMultipartUpload(
                    request -> request.bucket(bucket.name()).key(path()).uploadId(id)));
        } catch (Refusal refusal) {
            if (refusal.code() != Code.NOT_FOUND) {
                throw refusal;
            }
        }
    }
}
