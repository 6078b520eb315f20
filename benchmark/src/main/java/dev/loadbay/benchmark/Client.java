package dev.loadbay.benchmark;

import java.io.IOException;
import java.nio.file.Path;

/** Everyday work on the table {@code t}, through one of Loadbay's interfaces. Each call gives what was printed. */
interface Client extends AutoCloseable {
    String WAREHOUSE = "warehouse";

    /** Options are written as {@code name=value}. */
    String load(Path file, String connection, String... options) throws IOException;

    String check(Path file, String connection) throws IOException;

    String export(String connection, String format, Path to) throws IOException;

    String undo(String id) throws IOException;

    String listRejects(String id) throws IOException;

    String saveRejects(String id, Path to) throws IOException;

    String swapDayAndMonth(String id, String column) throws IOException;

    String retry(String id) throws IOException;

    /** The latest fifty, of all tables if {@code table} is empty. */
    String history(String table) throws IOException;

    @Override
    void close();
}
