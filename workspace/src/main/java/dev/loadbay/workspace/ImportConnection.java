package dev.loadbay.workspace;

import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.Destination;
import dev.loadbay.workspace.access.Permissions;
import dev.loadbay.workspace.state.Addresses;
import dev.loadbay.workspace.state.HistoryEntry;
import dev.loadbay.workspace.state.SavedConnection;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds the way to a past import's database, also after its connection has been edited or replaced by another. */
public record ImportConnection(Workspace workspace, HistoryEntry entry) {
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    /** Empty if the actor has no saved connection to that database. */
    public Optional<String> name() {
        return closest().stream().map(SavedConnection::name).findFirst();
    }

    /** An admin needs no saved connection. */
    public Connection find() {
        List<SavedConnection> closest = closest();
        if (workspace.actor().admin() && (closest.isEmpty() || prefersOwnAddress(closest.getFirst()))) {
            return workspace.connections().find(entry.connection());
        }
        SavedConnection saved = closest.stream()
                .max(Comparator.comparing(SavedConnection::locked).thenComparing(SavedConnection::production))
                .orElseThrow(Permissions::unseenConnection);
        Connection found = workspace.connections().named(saved.name());
        // A user who may create no schema keeps the ledger in the default one.
        String address = Addresses.withSchemaOf(saved.url(), entry.connection());
        return new Connection(
                found.name(),
                workspace.adapters().connector(address, found.connector().password(), workspace.home()),
                found.production(),
                found.locked(),
                found.discreet());
    }

    /** Another user of the database may have other rights, so the import's own comes first for as long as it is let in. */
    private boolean prefersOwnAddress(SavedConnection saved) {
        if (Addresses.haveSameUser(saved.url(), entry.connection())) {
            return saved.url().equals(entry.connection());
        }
        try (Destination _ = workspace
                .connections()
                .find(entry.connection())
                .connector()
                .open(Destination.Access.READ, PATIENCE, Job.unattended())) {
            return true;
        } catch (Refusal _) {
            return false;
        }
    }

    /** The connections that have the import's address; else those that have its user; else any to its database. */
    private List<SavedConnection> closest() {
        List<SavedConnection> usable = workspace.connections().withWarehouse().stream()
                .filter(saved -> Addresses.haveSameDatabase(saved.url(), entry.connection()))
                .filter(saved -> workspace.permissions().mayReach(entry, saved))
                .toList();
        int least = usable.stream().mapToInt(this::distance).min().orElse(0);
        return usable.stream().filter(saved -> distance(saved) == least).toList();
    }

    private int distance(SavedConnection saved) {
        return saved.url().equals(entry.connection())
                ? 0
                : Addresses.haveSameUser(saved.url(), entry.connection()) ? 1 : 2;
    }
}
