package dev.loadbay.destinations.duckdb;

import dev.loadbay.core.Job;
import dev.loadbay.core.load.Compacted;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.table.Storage;
import dev.loadbay.destinations.SqlDestination;
import dev.loadbay.duckdb.Compaction;
import dev.loadbay.duckdb.DuckDb;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** A DuckDB file: the built-in warehouse, or one of the user's. */
public record DuckDbConnector(Path file, String address, String defaultSchema, Path lockFolder)
        implements Destination.Connector {
    @Override
    public Storage storage() {
        return DuckDbCatalog.STORAGE;
    }

    @Override
    public boolean exists() {
        return Files.exists(file);
    }

    @Override
    public Optional<Compacted> compact(Duration patience, Job job) {
        return Optional.of(Compaction.run(file, true, lockFolder, patience, job));
    }

    @Override
    public boolean clearFreeSpace(Duration patience, Job job) {
        Compaction.run(file, false, lockFolder, patience, job);
        return true;
    }

    @Override
    public Hold hold() {
        return DuckDb.hold(file, lockFolder);
    }

    @Override
    public Destination open(Destination.Access access, Duration patience, Job job) {
        DuckDb database = access != Destination.Access.WRITE && !exists()
                ? DuckDb.inMemory()
                : DuckDb.open(file, access, lockFolder, patience, job);
        return SqlDestination.over(database::close, () -> new DuckDbDatabase(database, defaultSchema), patience, job);
    }
}
