package dev.loadbay.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.Background;
import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Input;
import dev.loadbay.workspace.access.Accounts;
import dev.loadbay.workspace.access.Actor;
import dev.loadbay.workspace.access.Folders;
import dev.loadbay.workspace.access.Level;
import dev.loadbay.workspace.access.Permissions;
import dev.loadbay.workspace.access.SignIn;
import dev.loadbay.workspace.access.Tokens;
import dev.loadbay.workspace.files.FileStore;
import dev.loadbay.workspace.state.ConnectionStore;
import dev.loadbay.workspace.state.DraftStore;
import dev.loadbay.workspace.state.History;
import dev.loadbay.workspace.state.HistoryEntry;
import dev.loadbay.workspace.state.RejectStore;
import dev.loadbay.workspace.state.RetryStore;
import dev.loadbay.workspace.state.SavedConnection;
import dev.loadbay.workspace.state.Settings;
import dev.loadbay.workspace.state.SharedState;
import dev.loadbay.workspace.state.StateStore;
import dev.loadbay.workspace.state.UploadStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Everything that Loadbay does with one home. It creates and opens nothing until that is needed. For one thread. */
public final class Workspace implements AutoCloseable {
    private final Home home;
    private final @Nullable SharedState shared;
    private final Adapters adapters;
    private final Connections connections;
    private Consumer<HistoryEntry> onImport = _ -> {};
    private final Map<String, String> environment;
    private Actor actor = Actor.owner();
    private @Nullable CompletableFuture<Sql> state;
    private boolean isBlank;

    /** Without a {@code shared} state, the home keeps its own. */
    public Workspace(Home home, @Nullable SharedState shared, Adapters adapters, Map<String, String> environment) {
        this.home = home;
        this.shared = shared;
        state = shared == null ? null : CompletableFuture.completedFuture(shared.open());
        this.environment = environment;
        this.adapters = adapters;
        connections = new Connections(this);
    }

    /** From now on it does only what this actor may. It starts as the owner's. */
    public Workspace actAs(Actor someone) {
        actor = someone;
        return this;
    }

    /** {@code listener} hears of each import that ends here. */
    public Workspace tell(Consumer<HistoryEntry> listener) {
        onImport = listener;
        return this;
    }

    void ended(HistoryEntry entry) {
        onImport.accept(entry);
    }

    @Nullable
    SharedState sharedState() {
        return shared;
    }

    /** Whether the warehouse and the other databases that are files are this home's. Of those that share a state, only the first has them. */
    public boolean holdsTheFiles() {
        try {
            home.create();
            return shared == null
                    || shared.agrees(
                            "home",
                            new String(
                                    home.secret(
                                            "home.id", () -> Importer.newId().getBytes(UTF_8)),
                                    UTF_8));
        } catch (IOException failure) {
            throw Refusal.of(failure);
        }
    }

    /** Refuses a home whose key would not open what the others that share its state have sealed. */
    public void checkSecretKey() throws IOException {
        home.create();
        if (shared != null && !shared.agrees("key", new Secrets(home).fingerprint())) {
            throw new Refusal(
                    Code.USAGE,
                    "This home's key is not that of the others that share its state. Copy secret.key from the first server's home to "
                            + home.folder() + ".");
        }
    }

    public Actor actor() {
        return actor;
    }

    public Permissions permissions() {
        return new Permissions(actor, this);
    }

    public Accounts accounts() {
        return new Accounts(state());
    }

    public Folders folders() {
        return new Folders(state());
    }

    public Tokens tokens() {
        return new Tokens(state());
    }

    public SignIn signIn() {
        return new SignIn(state());
    }

    public Settings settings() {
        return new Settings(state());
    }

    public FileStore files() {
        return FileStore.of(home.folder(), environment);
    }

    /** Keeps a file that nobody will write to again, and says where. */
    public String keepOriginal(String name, Path file) throws IOException {
        files().keep(FileStore.ORIGINALS + name, file);
        return files().location(FileStore.ORIGINALS + name);
    }

    public Secrets secrets() {
        return new Secrets(home);
    }

    public Map<String, String> environment() {
        return environment;
    }

    public Adapters adapters() {
        return adapters;
    }

    /** Finds out what the file is, and which tables it holds. */
    public Input open(Upload upload, Options options, Job job) throws IOException {
        return adapters.inputs().open(upload.file(), upload.name(), options, job);
    }

    public Home home() {
        return home;
    }

    public Connections connections() {
        return connections;
    }

    /** Creates the home if need be, and opens its state beside other work. */
    public void startWriting() throws IOException {
        if (isBlank) {
            close();
            state = null;
            isBlank = false;
        }
        home.create();
        if (state == null) {
            if (!Files.exists(home.state())) {
                StateMove.refuseIfMoved(home);
            }
            state = Background.supply("state", () -> StateStore.open(home.state()));
        }
    }

    /** For the stores. */
    public Sql state() {
        if (state == null) {
            isBlank = !Files.exists(home.state());
            if (isBlank) {
                StateMove.refuseIfMoved(home);
            }
            state = CompletableFuture.completedFuture(StateStore.open(isBlank ? null : home.state()));
        }
        return state.join();
    }

    /** For a library that opens its own connections to the state. */
    public DataSource stateSource() {
        return shared == null ? StateStore.dataSource(home.state()) : shared.pool();
    }

    public History history() {
        return new History(state());
    }

    History.Claim claim(String importId) {
        return History.claim(importId, shared);
    }

    public RejectStore rejects() {
        return new RejectStore(state());
    }

    RetryStore retries() {
        return new RetryStore(state());
    }

    List<SavedConnection> listConnections() {
        if (state == null && !Files.exists(home.state())) {
            StateMove.refuseIfMoved(home);
            return List.of();
        }
        return savedConnections().list();
    }

    ConnectionStore savedConnections() {
        return new ConnectionStore(state());
    }

    void inTransaction(Runnable work) {
        StateStore.inTransaction(state(), work);
    }

    public UploadStore uploads() {
        return new UploadStore(state());
    }

    public DraftStore drafts() {
        return new DraftStore(state(), actor.account());
    }

    /** Makes the history true for interrupted imports. */
    public void recover(Job job) {
        new Recovery(this).everywhere(job);
    }

    /** Has the history say that an import, which was rolled back as its server stopped, is to run again. */
    public void noteHandedOn(String id) {
        new Recovery(this).handOn(id);
    }

    /** An import, once the history is true. */
    public HistoryEntry entry(String id, Job job) {
        recover(job);
        return entry(id);
    }

    /** An import that the actor may view. */
    public HistoryEntry entry(String id) {
        HistoryEntry entry = history().get(id);
        permissions().requireEntry(Level.VIEW, entry);
        return entry;
    }

    /** The import's own connection, unless the user has given one, as they must if its password is not saved. */
    public Connection connectionOf(HistoryEntry entry, @Nullable String given) {
        return actor.admin() && given != null ? connections.find(given) : new ImportConnection(this, entry).find();
    }

    @Override
    public void close() {
        if (state != null && !state.isCompletedExceptionally()) {
            state.join().close();
        }
    }
}
