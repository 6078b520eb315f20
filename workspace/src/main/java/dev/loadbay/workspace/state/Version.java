package dev.loadbay.workspace.state;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a change from overwriting a newer one. A version is a digest of all that can be edited in a thing, so it needs no
 * storage, and no way of changing the thing can forget to raise it.
 *
 * @param seen the version that the change was made from; null if it is wanted whatever has happened since
 */
public record Version(@Nullable String seen) {
    public static final Version ANY = new Version(null);

    /** The version of what does not exist. */
    public static final String NONE = "none";

    private static final int DIGITS = 16;

    public static String of(Object... editable) {
        return DigestUtils.sha256Hex(Json.writeSorted(editable)).substring(0, DIGITS);
    }

    /** {@code what} starts a sentence. For a change, call it in that change's transaction. */
    public void check(String what, String current) {
        if (seen != null && !seen.equals(current)) {
            throw conflict(what, current.equals(NONE) ? "removed" : "changed");
        }
    }

    public static Refusal conflict(String what, String happened) {
        return new Refusal(
                Code.EDIT_CONFLICT,
                what + " has been " + happened
                        + " meanwhile, so nothing was done. Look at it as it is now, and try again.");
    }

    /** Makes the change in one transaction with the check, and gives its result. */
    public <T> T change(Sql state, String what, Supplier<String> current, Supplier<T> change) {
        AtomicReference<T> result = new AtomicReference<>();
        StateStore.inTransaction(state, () -> {
            check(what, current.get());
            result.set(change.get());
        });
        return requireNonNull(result.get());
    }
}
