package dev.loadbay.workspace;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.table.TableName;

/**
 * A database, with the marks that the user has put on it.
 *
 * @param name what the user calls it; it holds no secret
 * @param discreet whether its user must not be told where it leads
 */
public record Connection(
        String name, Destination.Connector connector, boolean production, boolean locked, boolean discreet) {
    /** The built-in warehouse's name. */
    public static final String WAREHOUSE = "warehouse";

    /** What a database says of itself. A file that does not exist yet is created by the first import. */
    public record Tested(
            String name,
            String url,
            String status,
            String server,
            String schema,
            boolean keepsLedger,
            boolean exists) {}

    /** Refuses if the database does not answer. */
    public Tested test(Options options, Job job) {
        try (Destination destination = open(Destination.Access.READ, options, job)) {
            // A file shows that it is no database only when it is read.
            destination.resolve(new TableName(destination.defaultSchema(), "test"));
            return new Tested(
                    name,
                    address(),
                    "ok",
                    destination.product(),
                    destination.defaultSchema(),
                    destination.keepsRecords(),
                    connector.exists());
        }
    }

    public Connection(String name, Destination.Connector connector, boolean production, boolean locked) {
        this(name, connector, production, locked, false);
    }

    /** The database, for a message. */
    String place() {
        return discreet ? name : address();
    }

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
        try {
            return connector.open(access, options.get(Option.LOCK_TIMEOUT), job);
        } catch (Refusal refusal) {
            throw discreet && job.reasonToStop() == null
                    ? new Refusal(
                            refusal.code(),
                            "The database of the connection " + name
                                    + (refusal.code() == Code.BUSY
                                            ? " is busy. Try again."
                                            : " cannot be opened. An admin can see why."),
                            refusal)
                    : refusal;
        }
    }
}
