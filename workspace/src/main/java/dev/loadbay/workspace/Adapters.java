package dev.loadbay.workspace;

import dev.loadbay.core.Code;
import dev.loadbay.core.FileKind;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Destination.Connector;
import dev.loadbay.core.load.FileFormat;
import dev.loadbay.core.read.Input;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The formats that a workspace reads and writes, and the destinations that it loads. Help, messages and menus list these. */
public record Adapters(
        Input.Opener inputs, List<FileFormat> outputs, List<Scheme> schemes, Function<Home, Connector> warehouse) {

    public List<FileKind> outputKinds() {
        return outputs.stream().map(FileFormat::kind).toList();
    }

    public FileFormat output(String name) {
        return outputs.stream()
                .filter(format -> format.kind().isNamed(name))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Code.USAGE,
                        (name.isEmpty()
                                        ? "Name the format"
                                        : "Loadbay does not write " + Words.quoted(name) + ". Name a format")
                                + " with --to: " + FileKind.list(outputKinds()) + "."));
    }

    /** How the URL of each destination looks, for a message. */
    public String urlShapes() {
        return String.join(", ", schemes.stream().map(Scheme::shape).toList());
    }

    /** A refusal repeats nothing of the URL, which may hold a password. */
    public Connector connector(String url, @Nullable String password, Home home) {
        if (url.equals(Connection.WAREHOUSE)) {
            return warehouse.apply(home);
        }
        // Hosting services hand out this short form.
        String spelled = url.replaceFirst("(?i)^postgres:", "postgresql:");
        String[] parts = spelled.split(":", 2);
        return schemes.stream()
                .filter(scheme -> parts.length == 2
                        && !parts[1].isEmpty()
                        && scheme.name().equalsIgnoreCase(parts[0]))
                .findFirst()
                .orElseThrow(() -> new Refusal(Code.USAGE, "A connection's URL is one of " + urlShapes() + "."))
                .reach()
                .connector(spelled, password, home);
    }
}
