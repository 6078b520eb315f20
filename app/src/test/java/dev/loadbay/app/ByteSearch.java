package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Looks through every byte under a folder. */
final class ByteSearch {
    private ByteSearch() {}

    /** The files that hold this lower-case text in any case, by their paths from the folder. */
    static List<String> filesWith(String text, Path folder) throws IOException {
        List<String> found = new ArrayList<>();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                try {
                    if (new String(Files.readAllBytes(file), ISO_8859_1)
                            .toLowerCase(Locale.ROOT)
                            .contains(text)) {
                        found.add(folder.relativize(file).toString());
                    }
                } catch (NoSuchFileException _) {
                    // A running server has just removed it.
                }
            }
        }
        return found;
    }
}
