package dev.loadbay.workspace.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.access.Tokens;
import dev.loadbay.workspace.state.UploadStore;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/**
 * Addresses that take one file with no token. Each is signed with a key of its own, which the state holds until the link
 * is used. The file is an upload of whoever made the link.
 */
public record UploadLinks(Uploads uploads) {
    private static final Duration LONGEST_LIFE = Duration.ofDays(1);

    /** {@code expires} is in seconds since 1970. */
    public record Signed(String upload, long maxSize, long expires, String signature) {}

    public Signed issue(String name, long maxSize, Duration life) {
        if (maxSize < 1 || !life.isPositive() || life.compareTo(LONGEST_LIFE) > 0) {
            throw new Refusal(Code.USAGE, "A link takes at least one byte, and lasts from a second to a day.");
        }
        uploads.limits().checkUpload(maxSize);
        String upload = uploads.announce(name, maxSize).id();
        String key = Tokens.randomWord();
        Instant expires = Instant.now().plus(life);
        uploads.workspace().uploads().awaitLink(upload, key, maxSize, expires);
        return sign(key, upload, maxSize, expires.getEpochSecond());
    }

    private static Signed sign(String key, String upload, long maxSize, long expires) {
        return new Signed(
                upload,
                maxSize,
                expires,
                new HmacUtils(HmacAlgorithms.HMAC_SHA_256, key).hmacHex(upload + " " + maxSize + " " + expires));
    }

    /** Only a file that arrives whole uses the link up. {@code size} is negative if the sender has not stated it. */
    public Uploads.UploadState receive(Signed link, long size, InputStream content) throws IOException {
        Workspace workspace = uploads.workspace();
        UploadStore store = workspace.uploads();
        String key = store.linkKeyOf(link.upload())
                .filter(found -> isValid(link, found))
                .orElseThrow(UploadLinks::invalid);
        workspace.actAs(
                workspace.accounts().actor(store.get(link.upload()).account()).orElseThrow(UploadLinks::invalid));
        workspace.permissions().requireUploader();
        if (size < 0) {
            throw new Refusal(Code.USAGE, "The request lacks Content-Length.");
        }
        if (size > link.maxSize()) {
            throw new Refusal(
                    Code.UPLOAD_TOO_LARGE,
                    "This link takes a file of up to " + Words.size(link.maxSize())
                            + ". Compress it, or ask for another link.");
        }
        uploads.checkRoom(size);
        if (!store.useLink(link.upload(), size)) {
            throw invalid();
        }
        UploadBytes bytes = uploads.bytes(store.get(link.upload()));
        try {
            bytes.begin();
            bytes.append(0, content);
            uploads.checkWhole(link.upload());
            return uploads.get(link.upload());
        } catch (IOException | RuntimeException failure) {
            bytes.discard();
            store.awaitLink(link.upload(), key, link.maxSize(), Instant.ofEpochSecond(link.expires()));
            throw failure;
        }
    }

    private static boolean isValid(Signed link, String key) {
        String right = sign(key, link.upload(), link.maxSize(), link.expires()).signature();
        return MessageDigest.isEqual(right.getBytes(UTF_8), link.signature().getBytes(UTF_8))
                && Instant.now().getEpochSecond() < link.expires();
    }

    private static Refusal invalid() {
        return new Refusal(
                Code.FORBIDDEN, "This link has expired, has been used, or was not copied whole. Ask for a new one.");
    }
}
