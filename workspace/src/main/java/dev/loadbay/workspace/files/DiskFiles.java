package dev.loadbay.workspace.files;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Files under a folder. One that is on the same disk already is linked, not copied. */
public record DiskFiles(Path folder) implements FileStore {
    @Override
    public void keep(String key, Path file) throws IOException {
        Path kept = folder.resolve(key);
        Files.createDirectories(requireNonNull(kept.getParent()));
        try {
            Files.createLink(kept, file);
        } catch (FileAlreadyExistsException _) {
            // The same key always has the same content.
        } catch (FileSystemException _) {
            try (Scratch scratch = new Scratch()) {
                Files.move(Files.copy(file, scratch.beside(kept)), kept, StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }

    @Override
    public Path local(String key) {
        Path kept = folder.resolve(key);
        if (!Files.exists(kept)) {
            throw new Refusal(Code.NOT_FOUND, "The file is no longer in Loadbay's storage.");
        }
        return kept;
    }

    @Override
    public InputStream open(String key) throws IOException {
        return Files.newInputStream(local(key));
    }

    @Override
    public boolean mayHave(String key) {
        return Files.exists(folder.resolve(key));
    }

    @Override
    public String location(String key) {
        return folder.resolve(key).toString();
    }

    @Override
    public void delete(String key) throws IOException {
        Files.deleteIfExists(folder.resolve(key));
    }
}
