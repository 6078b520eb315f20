package dev.loadbay.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The launcher, with a home. */
record CommandLineClient(Path root, Path home) implements Client {
    List<String> command(String... arguments) {
        return Stream.concat(
                        Stream.of(
                                "env",
                                "LOADBAY_HOME=" + home,
                                root.resolve("loadbay").toString()),
                        Stream.of(arguments))
                .toList();
    }

    String run(String... arguments) throws IOException {
        return Servers.run(command(arguments));
    }

    @Override
    public String load(Path file, String connection, String... options) throws IOException {
        return run(Stream.concat(
                        Stream.of("import", file.toString(), "--table", "t", "-c", connection, "--json"),
                        Stream.of(options).map(option -> "--" + option))
                .toArray(String[]::new));
    }

    @Override
    public String check(Path file, String connection) throws IOException {
        return run("check", file.toString(), "--table", "t", "-c", connection, "--json");
    }

    @Override
    public String export(String connection, String format, Path to) throws IOException {
        return run("export", "t", "-c", connection, "--to", format, "--output", to.toString());
    }

    @Override
    public String undo(String id) throws IOException {
        return run("undo", id);
    }

    @Override
    public String listRejects(String id) throws IOException {
        return run("rejects", id);
    }

    @Override
    public String saveRejects(String id, Path to) throws IOException {
        return run("rejects", id, "--output", to.toString());
    }

    @Override
    public String swapDayAndMonth(String id, String column) throws IOException {
        return run("fix", id, "--column", column, "--swap-day-month");
    }

    @Override
    public String retry(String id) throws IOException {
        return run("retry", id, "--json");
    }

    @Override
    public String history(String table) throws IOException {
        return table.isEmpty() ? run("history") : run("history", table);
    }

    @Override
    public void close() {}
}
