package dev.loadbay.duckdb;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.load.Compacted;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.time.Duration;

/**
 * Writes a database file anew, which is the only way to be rid of its free blocks and deleted rows, or to lower its
 * storage version. The copy is made beside the file, compared with it, and renamed over it while the file is locked.
 * So a crash or a full disk leaves the old file whole, and no other program's write falls between the two.
 */
public final class Compaction {
    private final DuckDb database;
    private final Sql sql;
    private final Path file;
    private final Path copy;
    private final Job job;

    private Compaction(DuckDb database, Path file, Job job) {
        this.database = database;
        this.file = file;
        this.job = job;
        sql = database.sql();
        copy = SideFiles.copy(file);
    }

    /** With {@code lowersVersion}, DuckDB 1.4 can open the new file, unless it holds what only later ones have. */
    public static Compacted run(Path file, boolean lowersVersion, Path lockFolder, Duration patience, Job job) {
        try (DuckDb database = DuckDb.openAlone(file, lockFolder, patience, job)) {
            return new Compaction(database, file.toRealPath(), job).rewrite(lowersVersion);
        } catch (IOException failure) {
            throw Refusal.of(failure);
        }
    }

    private Compacted rewrite(boolean lowersVersion) throws IOException {
        sql.execute("CHECKPOINT");
        long before = Files.size(file);
        String own = sql.first(
                        "SELECT regexp_extract(tags['storage_version'], 'v[0-9.]+') FROM duckdb_databases() WHERE database_name = current_database()",
                        row -> row.getString(1))
                .orElseThrow();
        boolean lowers = lowersVersion && number(own).compareTo(number(DuckDb.STORAGE_VERSION)) > 0;
        DatabaseCopy copying = new DatabaseCopy(database, copy, job);
        try {
            SideFiles.createCopyFolder(file);
            String obstacle =
                    lowers ? copying.tryToDefine(DuckDb.STORAGE_VERSION).orElse(null) : null;
            if (!lowers || obstacle != null) {
                copying.define(own);
            }
            copying.fill();
            job.checkpoint();
            long after = Files.size(copy);
            replaceFile();
            String version = lowers && obstacle == null ? DuckDb.STORAGE_VERSION : own;
            return new Compacted(file.toString(), before, after, version.replaceAll("^v|\\.0$", ""), obstacle);
        } catch (IOException | RuntimeException failure) {
            copying.discard();
            Refusal refusal = Refusal.of(failure);
            throw refusal.code() == Code.CANCELLED
                    ? refusal
                    : new Refusal(
                            refusal.code(),
                            file + " could not be written anew, and stays as it was. " + refusal.getMessage(),
                            refusal);
        } finally {
            SideFiles.deleteCopyFolder(file);
        }
    }

    private static ModuleDescriptor.Version number(String version) {
        return ModuleDescriptor.Version.parse(version.substring(1));
    }

    private void replaceFile() throws IOException {
        PosixFileAttributeView old = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        if (old == null) {
            // Windows renames nothing over an open file, and so not over one that another program has opened since.
            database.closeButKeepLock();
            Files.move(copy, file, StandardCopyOption.ATOMIC_MOVE);
            return;
        }
        PosixFileAttributes access = old.readAttributes();
        PosixFileAttributeView fresh = Files.getFileAttributeView(copy, PosixFileAttributeView.class);
        fresh.setOwner(access.owner());
        fresh.setGroup(access.group());
        fresh.setPermissions(access.permissions());
        // From the rename on, a log of this name is the new file's. Closing the old one must leave it alone.
        sql.execute("PRAGMA disable_checkpoint_on_shutdown");
        Files.deleteIfExists(SideFiles.log(file));
        sync(copy);
        Files.move(copy, file, StandardCopyOption.ATOMIC_MOVE);
        sync(requireNonNull(file.getParent()));
    }

    private static void sync(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ)) {
            channel.force(true);
        }
    }
}
