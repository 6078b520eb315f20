package dev.loadbay.workspace.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.FilenameUtils;

/** Where files are kept for good, by keys such as {@code originals/NAME}. A key is Loadbay's own, and its content never changes. */
public interface FileStore {
    String ORIGINALS = "originals/";
    String FLOWS = "flows/";

    /** The bucket that {@code $LOADBAY_STORAGE} names, or else the home. */
    static FileStore of(Path home, Map<String, String> environment) {
        DiskFiles disk = new DiskFiles(home);
        return environment.getOrDefault(BucketFiles.VARIABLE, "").isEmpty() ? disk : BucketFiles.of(environment, disk);
    }

    /** An original is found by its name alone, so a home can be moved, and its originals copied to a bucket. */
    static String keyOfOriginal(String location) {
        return ORIGINALS + FilenameUtils.getName(location);
    }

    /** Keeps a file that will not change any more. The caller may then delete it. Keeping it again does no harm. */
    void keep(String key, Path file) throws IOException;

    /** The file on this machine's disk, to be read only, and soon: it may be a cached copy. Refuses a key that is not there. */
    Path local(String key) throws IOException;

    /** Reads it once, with no wait for a copy. */
    InputStream open(String key) throws IOException;

    /** False if it is known to be gone, which is all that can be said without asking a server. */
    boolean mayHave(String key);

    /** Its path or URL, for people. */
    String location(String key);

    void delete(String key) throws IOException;

    /** Deletes it with its earlier versions, where the store keeps such. False if those may stay. */
    default boolean erase(String key) throws IOException {
        delete(key);
        return true;
    }
}
