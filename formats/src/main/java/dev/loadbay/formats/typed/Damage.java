package dev.loadbay.formats.typed;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import java.io.EOFException;

/** What a reader throws when a file contradicts itself. The message finishes the sentence "The file is damaged: …". */
public final class Damage extends RuntimeException {
    public Damage(String fault) {
        super(fault);
    }

    public static void unless(boolean sound, String fault) {
        if (!sound) {
            throw new Damage(fault);
        }
    }

    /**
     * Words a failure to decode as damage to the file. Decoders meet nonsense with all kinds of exceptions, whose
     * messages would mean nothing to the user.
     *
     * @param place with its preposition, as in "in its footer"
     */
    public static Refusal refusal(String format, String place, Exception failure) {
        if (failure instanceof Refusal refusal) {
            return refusal;
        }
        String fault = failure instanceof Damage
                ? failure.getMessage()
                : failure instanceof EOFException ? "it ends too early" : "its bytes cannot be decoded";
        return new Refusal(
                Code.DAMAGED_FILE,
                "The " + format + " file is damaged or incomplete " + place + ": " + fault
                        + ". Download or export it again.",
                failure);
    }
}
