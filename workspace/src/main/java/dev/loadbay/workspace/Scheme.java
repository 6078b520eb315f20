package dev.loadbay.workspace;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.Destination.Connector;
import java.nio.file.Path;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A kind of destination, by the word that starts its URLs.
 *
 * @param label what a menu calls it
 * @param port a server's usual one; null for a file or a folder
 */
public record Scheme(String name, String label, @Nullable Integer port, Reach reach) {
    /** Reads a URL, and opens nothing yet. {@code password} is used if the URL holds none. */
    public interface Reach {
        Connector connector(String url, @Nullable String password, Home home);
    }

    /** For {@code NAME:PATH}. */
    public static Scheme ofFile(String name, String label, BiFunction<Path, Home, Connector> reach) {
        return new Scheme(
                name, label, null, (url, _, home) -> reach.apply(file(url.substring(name.length() + 1)), home));
    }

    private static Path file(String path) {
        if (path.startsWith(":memory:")) {
            throw new Refusal(Code.USAGE, "A database in memory would be gone when the command ends. Name a file.");
        }
        return Path.of(path.replaceFirst("^//", "")).toAbsolutePath().normalize();
    }

    /** How its URLs look, for a message. */
    String shape() {
        return name + (port == null ? ":PATH" : "://…");
    }
}
