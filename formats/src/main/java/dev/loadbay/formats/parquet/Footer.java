package dev.loadbay.formats.parquet;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.formats.typed.Damage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** Reads the description at the end of a Parquet file, and refuses the files whose rows cannot be reached from it. */
final class Footer {
    static final String MAGIC = "PAR1";
    static final String ENCRYPTED_MAGIC = "PARE";

    /** The footer's length and the magic. */
    private static final int TAIL = 8;

    private Footer() {}

    static FileMetaData read(Path path) throws IOException {
        try (FileChannel file = FileChannel.open(path)) {
            long room = file.size() - TAIL - MAGIC.length();
            byte[] tail = Channels.newInputStream(file.position(Math.max(0, file.size() - TAIL)))
                    .readNBytes(TAIL);
            String ending = new String(tail, ISO_8859_1);
            if (ending.endsWith(ENCRYPTED_MAGIC)) {
                throw encrypted();
            }
            try {
                Damage.unless(room > 0 && ending.endsWith(MAGIC), "it is missing, as in a file that was cut off");
                int length = ByteBuffer.wrap(tail).order(LITTLE_ENDIAN).getInt();
                Damage.unless(length > 0 && length <= room, "it is longer than the file");
                InputStream bytes = Channels.newInputStream(file.position(file.size() - TAIL - length));
                FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes.readNBytes(length)), length);
                requireNonNull(footer.getRow_groups()).forEach(Footer::check);
                return footer;
            } catch (IOException | RuntimeException failure) {
                throw Damage.refusal("Parquet", "in its footer", failure);
            }
        }
    }

    private static void check(RowGroup group) {
        Damage.unless(group.getNum_rows() >= 0, "it counts fewer than no rows");
        for (ColumnChunk chunk : requireNonNull(group.getColumns())) {
            if (chunk.isSetCrypto_metadata()) {
                throw encrypted();
            }
            if (chunk.isSetFile_path() && !requireNonNull(chunk.getFile_path()).isEmpty()) {
                throw new Refusal(
                        Code.UNSUPPORTED_FORMAT,
                        "This Parquet file only describes others, such as "
                                + Words.quoted(requireNonNull(chunk.getFile_path())) + ". Import those.");
            }
            Damage.unless(chunk.isSetMeta_data(), "a column has no description");
        }
    }

    private static Refusal encrypted() {
        return new Refusal(
                Code.UNSUPPORTED_FORMAT,
                "The Parquet file is encrypted. Save a copy without encryption from the program that has its keys.");
    }
}
