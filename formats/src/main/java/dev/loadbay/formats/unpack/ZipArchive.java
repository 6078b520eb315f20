package dev.loadbay.formats.unpack;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Scratch;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Content;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.ChecksumInputStream;

/** A zip file, whose entries are read with their checksums and the size limits enforced. Threads may share it. */
public final class ZipArchive implements AutoCloseable {
    private final ZipFile zip;
    private final String kind;
    private final Options options;

    /** {@code kind} names the file in messages, as in "zip" or "xlsx". */
    public ZipArchive(Path file, String kind, Options options) {
        this.kind = kind;
        this.options = options;
        try {
            zip = ZipFile.builder().setPath(file).get();
        } catch (IOException failure) {
            throw new Refusal(
                    Code.DAMAGED_FILE,
                    "The " + kind
                            + " file is incomplete or damaged: its list of contents is missing. Download or copy it again.",
                    failure);
        }
    }

    public static boolean isZip(byte[] head) {
        return head.length >= 4
                && head[0] == 'P'
                && head[1] == 'K'
                && (head[2] == 3 || head[2] == 5)
                && head[3] == head[2] + 1;
    }

    /** The paths of the files in it, in their stored order. */
    public List<String> entries() {
        return Collections.list(zip.getEntriesInPhysicalOrder()).stream()
                .filter(entry -> !entry.isDirectory())
                .map(ZipArchiveEntry::getName)
                .toList();
    }

    /** Refuses an archive whose entries add up to more than the limit, or that has two of one name. */
    public void checkWhole() {
        List<ZipArchiveEntry> all = Collections.list(zip.getEntries());
        long packed = all.stream().mapToLong(ZipArchiveEntry::getCompressedSize).sum();
        new UnpackGuard(InputStream.nullInputStream(), kind, packed, options)
                .check(all.stream().mapToLong(ZipArchiveEntry::getSize).sum());
        if (Set.copyOf(entries()).size() < entries().size()) {
            throw new Refusal(
                    Code.DAMAGED_FILE,
                    "The " + kind
                            + " file holds two files of one name. Unpack it, and import the files that you want.");
        }
    }

    public Content.Bytes open(String path) throws IOException {
        ZipArchiveEntry entry = requireNonNull(zip.getEntry(path));
        if (!zip.canReadEntryData(entry) || entry.getGeneralPurposeBit().usesEncryption()) {
            throw new Refusal(
                    Code.UNSUPPORTED_FORMAT,
                    "The " + kind + " file is protected by a password, or packed in an unusual way. Unpack it first.");
        }
        InputStream checked = ChecksumInputStream.builder()
                .setInputStream(zip.getInputStream(entry))
                .setChecksum(new CRC32())
                .setExpectedChecksumValue(entry.getCrc())
                .get();
        UnpackGuard guarded = new UnpackGuard(checked, kind, entry.getCompressedSize(), options);
        guarded.check(entry.getSize());
        return new Content.Bytes(guarded, () -> Math.min(1, guarded.count() / (double) Math.max(1, entry.getSize())));
    }

    public Content content(String path, Scratch scratch, Job job) {
        return new PackedContent(path.substring(path.lastIndexOf('/') + 1), scratch, job) {
            @Override
            public Bytes open() throws IOException {
                return ZipArchive.this.open(path);
            }
        };
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
