package dev.loadbay.workspace.access;

import com.password4j.Argon2Function;
import com.password4j.Password;
import com.password4j.types.Argon2;
import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Hashes passwords with Argon2id. The hash carries its own settings, and is stored. */
final class Passwords {
    private static final int SHORTEST = 10;
    private static final int LONGEST = 1000;
    private static final int KIBIBYTES = 19 * 1024;
    private static final Argon2Function ARGON2 = Argon2Function.getInstance(KIBIBYTES, 2, 1, 32, Argon2.ID);

    private Passwords() {}

    static String hash(String password) {
        if (password.length() < SHORTEST || password.length() > LONGEST) {
            throw new Refusal(
                    Code.USAGE, "A password needs at least " + SHORTEST + " characters, and at most " + LONGEST + ".");
        }
        return hashAny(password);
    }

    /** One at a time, because each takes its memory and a core. */
    private static synchronized String hashAny(String password) {
        return Password.hash(password).addRandomSalt(16).with(ARGON2).getResult();
    }

    /** Takes as long without a hash, so that the time does not tell which names exist. */
    static synchronized boolean matches(String password, @Nullable String hash) {
        if (hash == null) {
            var _ = hashAny(password);
            return false;
        }
        // The library spells the variant's name by the machine's locale, and Turkish has another small I.
        String local = hash.replaceFirst("(?<=^\\$argon2).d", "ID".toLowerCase(Locale.getDefault()));
        return Password.check(password, local).with(Argon2Function.getInstanceFromHash(local));
    }
}
