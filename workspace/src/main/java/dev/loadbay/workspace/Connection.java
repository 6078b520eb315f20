package dev.loadbay.workspace;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;

/**
 * A database, with the marks that the user has put on it.
 *
 * @param name what the user calls it; it holds no secret
 */
public record Connection(String name, Destination.Connector connector, boolean production, boolean locked) {
    /** The built-in warehouse's name. */
    public static final String WAREHOUSE = "warehouse";

    public String address() {
        return connector.address();
    }

    /** {@code action} finishes the sentence "This would …". */
    public void checkMayWrite(String action, boolean confirmed) {
        if (locked) {
            throw new Refusal(
                    Code.LOCKED,
                    "The connection " + name
                            + " is locked, so it allows checks but no changes. To unlock it: loadbay connection unlock "
                            + name);
        }
        if (production && !confirmed) {
            throw new Question(
                            Code.PRODUCTION,
                            "The connection " + name + " is marked production. This would " + action + ".",
                            Option.YES.answer("go ahead"))
                    .refusal();
        }
    }

    public Destination open(Destination.Access access, Options options, Job job) {
        return connector.open(access, options.get(Option.LOCK_TIMEOUT), job);
    }
}
