package dev.loadbay.workspace;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.workspace.state.StateStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Moves a home's own state to PostgreSQL, and leaves a note so that the home is never taken for an empty one. */
public final class StateMove {
    private StateMove() {}

    /** Gives the number of rows. {@code address} is what the note says; it holds no password. */
    public static long run(Workspace target, String address) throws IOException {
        Home home = target.home();
        if (!Files.exists(home.state())) {
            throw new Refusal(Code.NOT_FOUND, "The home " + home.folder() + " has no state of its own to move.");
        }
        try (Sql own = StateStore.open(home.state())) {
            takeForOneself(own);
            long rows = requireNonNull(target.sharedState()).copyFrom(own);
            target.checkSecretKey();
            var _ = target.holdsTheFiles();
            Files.writeString(note(home), address);
            Files.move(home.state(), home.stateBeforeMove(), StandardCopyOption.REPLACE_EXISTING);
            return rows;
        }
    }

    /** SQLite leaves its log mode only if no other connection is open. */
    private static void takeForOneself(Sql own) {
        try {
            own.execute("PRAGMA busy_timeout = 0");
            own.execute("PRAGMA locking_mode = EXCLUSIVE");
            own.execute("PRAGMA journal_mode = DELETE");
            own.inTransaction("BEGIN EXCLUSIVE", () -> {});
        } catch (Refusal inUse) {
            throw new Refusal(Code.BUSY, "A server or a command is using this home. Stop it, and try again.", inUse);
        }
    }

    private static Path note(Home home) {
        return home.folder().resolve("state.moved");
    }

    /** For a home that has no state file. */
    static void refuseIfMoved(Home home) {
        if (Files.exists(note(home))) {
            throw new Refusal(
                    Code.USAGE,
                    "This home's state has moved to PostgreSQL; " + note(home)
                            + " says where. Set LOADBAY_STATE to that URL.");
        }
    }
}
