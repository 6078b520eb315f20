package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.loadbay.app.cli.Cli;
import dev.loadbay.app.cli.Terminal;
import dev.loadbay.core.Json;
import dev.loadbay.core.load.FileFormat;
import dev.loadbay.workspace.Report;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URISyntaxException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/**
 * Runs each command once on made-up files, while the build records the JVM's start-up cache. Whatever is not reached
 * here still works, but starts more slowly.
 */
public final class Warmup {
    private static final int ROWS = 30_000;

    private final Path folder;

    private Warmup(Path folder) {
        this.folder = folder;
    }

    /** Takes an empty folder to work in, and the cache's name. */
    public static void main(String[] arguments) throws IOException, URISyntaxException, ClassNotFoundException {
        if (arguments[1].equals("servers")) {
            DriverClasses.load();
        }
        new Warmup(Path.of(arguments[0])).exercise(arguments[1].equals("iceberg"));
        String last = arguments[1].equals("iceberg") ? "iceberg:" + Path.of(arguments[0], "lake") : "warehouse";
        Main.main(
                new String[] {"import", Path.of(arguments[0], "plain.csv").toString(), "--table", "last", "-c", last});
    }

    private void exercise(boolean forIceberg) throws IOException {
        String plain = write(
                "plain.csv",
                UTF_8,
                "Id,Placed On,Seen At,Note,Amount,Paid\n",
                i -> "%d,2026-03-%02d,%s,%s,%d.%02d,%b\n"
                        .formatted(
                                i * 7,
                                i % 28 + 1,
                                i % 9 == 0 ? "" : "2026-03-04 05:06:07",
                                i % 5 == 0 ? "\"a, \"\"b\"\"\n\"" : "café " + i,
                                i % 900 - 50,
                                i % 100,
                                i % 3 == 0));
        if (forIceberg) {
            exerciseIceberg(plain);
            return;
        }
        String local = write(
                "local.csv",
                ISO_8859_1,
                "Report\r\n\r\nId;Day;Town;Amount\r\n",
                i -> "%d;%02d/03/2026;Forlì;%s%03d,50\r\n"
                        .formatted(i, i % 28 + 1, i % 2 == 0 ? "1." : "5.", i % 1000));
        String messy = Files.writeString(folder.resolve("messy.csv"), "Id,Amount,Extra\n1.5,x,a\n2,3,b\n3,4,c,d\n")
                .toString();
        Path packed = folder.resolve("packed.csv.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            Files.copy(Path.of(plain), out);
        }
        run("check", plain, local);
        run("inspect", messy, "--json");
        run("import", plain, local, packed.toString());
        run("import", plain, "--mode", "replace", "--yes");
        String id = Json.read(run("import", messy, "--table", "plain", "--bad-rows", "skip", "--json"), Report.class)
                .id();
        run("rejects", requireNonNull(id));
        run("undo", id);
        run("history");
        run("tables");
        run("describe", "plain");
        run("sql", "select count(*) from plain");
        for (FileFormat format : BuiltIn.OUTPUTS) {
            String written = folder.resolve("written." + format.kind().ending()).toString();
            run("export", "plain", "--output", written);
            run("import", written, "--table", format.kind().ending());
            run("convert", local, "--output", written + "." + format.kind().ending());
        }
        String sqlite = "sqlite:" + folder.resolve("warm.db");
        run("import", plain, "-c", sqlite, "--key", "id");
        run("import", plain, "-c", sqlite, "--mode", "upsert");
        run("import", "--help");
    }

    private void exerciseIceberg(String file) {
        String lake = "iceberg:" + folder.resolve("lake");
        run("import", file, "-c", lake);
        run("import", file, "-c", lake, "--mode", "upsert", "--key", "id");
        run("export", "plain", "-c", lake);
    }

    private String write(String name, Charset charset, String header, IntFunction<String> row) throws IOException {
        return Files.writeString(
                        folder.resolve(name),
                        IntStream.range(0, ROWS).mapToObj(row).collect(joining("", header, "")),
                        charset)
                .toString();
    }

    private String run(String... arguments) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(printed, true, UTF_8);
        Terminal terminal = new Terminal(
                InputStream.nullInputStream(),
                out,
                out,
                false,
                false,
                Map.of("LOADBAY_HOME", folder.resolve("warm").toString()),
                () -> false);
        if (new Cli(terminal, BuiltIn.ADAPTERS).run(List.of(arguments)) != 0) {
            throw new IllegalStateException(String.join(" ", arguments) + " failed: " + printed.toString(UTF_8));
        }
        return printed.toString(UTF_8);
    }
}
