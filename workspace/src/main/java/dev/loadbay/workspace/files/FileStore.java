package dev.loadbay.workspace.files;

import java.io.IOException;
import java.nio.file.Path;

/** Where files are kept for good, by keys such as {@code originals/NAME}. A key is Loadbay's own, and its content never changes. */
public interface FileStore {
    /** Keeps a file that will not change any more. The caller may then delete it. Does nothing if the key is taken. */
    void keep(String key, Path file) throws IOException;

    /** The file on this machine's disk, to be read only. Refuses a key that is not there. */
    Path local(String key) throws IOException;

    void delete(String key) throws IOException;
}
