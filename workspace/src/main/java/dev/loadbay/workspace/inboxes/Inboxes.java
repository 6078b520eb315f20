package dev.loadbay.workspace.inboxes;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Json;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.Importer;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.access.Actor;
import dev.loadbay.workspace.access.Labels;
import dev.loadbay.workspace.service.ServerLimits;
import dev.loadbay.workspace.state.Version;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The folders that Loadbay watches. They are the admins' alone. */
public record Inboxes(Workspace workspace) {
    /** These are about one file, or would leave one half loaded. */
    private static final Set<Option<?>> UNFIT =
            Set.of(Option.SUPERSEDE, Option.COMMIT_EVERY, Option.AFTER_LINE, Option.KEEP);

    /**
     * What a round works with.
     *
     * @param jobs starts the clock for one step
     * @param listener hears of each import
     */
    public record Work(ServerLimits limits, Supplier<Job> jobs, Consumer<Report> listener) {}

    /** An inbox without its login. {@code nextRound} comes only while a server runs. */
    public record ListedInbox(
            String name,
            String source,
            String pattern,
            String schedule,
            String quiet,
            String connection,
            String table,
            Map<String, List<String>> options,
            boolean running,
            @Nullable String nextRound,
            @Nullable RoundReport lastRound,
            String version) {}

    public Inboxes {
        workspace.permissions().requireAdmin();
    }

    public static boolean takes(Option<?> option) {
        return option.group() != Option.Group.LIMITS && !UNFIT.contains(option);
    }

    private InboxStore store() {
        return new InboxStore(workspace.state());
    }

    public List<ListedInbox> list() {
        return store().all().stream().map(this::listed).toList();
    }

    private ListedInbox listed(Inbox inbox) {
        Optional<InboxStore.Timing> timing = store().timing(inbox);
        return new ListedInbox(
                inbox.name(),
                inbox.source(),
                inbox.pattern(),
                inbox.schedule(),
                inbox.quiet(),
                inbox.connection(),
                new Options(inbox.options()).get(Option.TABLE),
                inbox.options(),
                timing.map(InboxStore.Timing::isRunning).orElse(false),
                timing.map(next -> next.due().toString()).orElse(null),
                store().lastRound(inbox).orElse(null),
                Version.of(inbox));
    }

    private Optional<Inbox> find(String name) {
        return store().all().stream()
                .filter(inbox -> inbox.name().equalsIgnoreCase(name))
                .findFirst();
    }

    private Inbox named(String name) {
        return find(name)
                .orElseThrow(() -> new Refusal(
                        Code.NOT_FOUND, "There is no inbox " + Words.quoted(name) + ". See loadbay inbox list."));
    }

    /** Refuses a folder that cannot be listed. One that takes another's place goes on from the files which that one has dealt with. */
    public ListedInbox add(NewInbox wanted, boolean confirmed, Version version) throws IOException {
        String name = Labels.checked(wanted.name(), "new inbox", Stream.empty());
        workspace.startWriting();
        Connection connection = workspace.connections().named(wanted.connection());
        Inbox.Login login = new Inbox.Login(
                wanted.password(),
                wanted.privateKey(),
                wanted.hostKey(),
                wanted.endpoint(),
                wanted.region(),
                wanted.accessKey());
        Optional<Inbox> earlier = find(name);
        String seen = versionOf(earlier);
        version.check("The inbox " + name, seen);
        Inbox inbox = new Inbox(
                earlier.map(Inbox::id).orElseGet(Importer::newId),
                name,
                wanted.source(),
                requireNonNullElse(wanted.pattern(), "*"),
                requireNonNullElse(wanted.schedule(), NewInbox.USUAL_SCHEDULE).strip(),
                requireNonNullElse(wanted.quiet(), NewInbox.USUAL_QUIET),
                connection.name(),
                options(wanted, connection).values(),
                login.equals(Inbox.Login.NONE) ? null : workspace.secrets().seal(Json.write(login), wanted.source()));
        var _ = inbox.quietTime();
        Instant due = inbox.firstRound(Instant.now());
        if (inbox.pattern().isBlank() || inbox.pattern().contains("/")) {
            throw new Refusal(
                    Code.USAGE, "A pattern matches the names of files right in the folder, as in orders-*.csv.");
        }
        try (WatchedFolder folder = WatchedFolder.open(inbox.source(), login, workspace)) {
            folder.list(_ -> {});
        }
        if (earlier.isPresent() && !confirmed) {
            throw new Question(
                            Code.CONFIRM,
                            "There is an inbox " + name + " already."
                                    + (connection.production()
                                            ? " The connection " + connection.name() + " is marked production."
                                            : ""),
                            Option.YES.answer("change it"))
                    .refusal();
        }
        connection.checkMayWrite("let the inbox write to it unasked", confirmed);
        return change(name, new Version(seen), () -> {
            store().save(inbox);
            store().makeDue(inbox, due);
            return listed(inbox);
        });
    }

    private static String versionOf(Optional<Inbox> inbox) {
        return inbox.map(Version::of).orElse(Version.NONE);
    }

    private ListedInbox change(String name, Version version, Supplier<ListedInbox> change) {
        return version.change(workspace.state(), "The inbox " + name, () -> versionOf(find(name)), change);
    }

    /** An inbox knows its table's folder by name, so it must hear of a new one. */
    public void followFolder(String before, String after) {
        for (Inbox inbox : store().all()) {
            Options options = new Options(inbox.options());
            if (options.find(Option.FOLDER).filter(before::equalsIgnoreCase).isPresent()) {
                store().save(inbox.with(options.without(Option.FOLDER)
                        .with(Option.FOLDER, after)
                        .values()));
            }
        }
    }

    /** Nobody is there to confirm each file, so asking for the inbox does. */
    private static Options options(NewInbox wanted, Connection connection) {
        Options options = Options.parse(requireNonNullElse(wanted.options(), Map.of()))
                .without(Option.YES)
                .without(Option.TABLE)
                .with(Option.TABLE, wanted.table());
        options.only(option -> !takes(option)).values().keySet().forEach(name -> {
            throw new Refusal(Code.USAGE, "An inbox does not take --" + name + ".");
        });
        var _ = TableName.parse(wanted.table(), "");
        return connection.production() || options.mode() == Policies.Mode.REPLACE ? options.with(Option.YES) : options;
    }

    Inbox.Login loginOf(Inbox inbox) {
        String sealed = inbox.sealedLogin();
        return sealed == null
                ? Inbox.Login.NONE
                : Json.read(workspace.secrets().open(sealed, inbox.source()), Inbox.Login.class);
    }

    /** Does one round here and now. */
    public RoundReport run(String name, Work work) throws IOException {
        Inbox inbox = named(name);
        workspace.startWriting();
        return run(inbox, work);
    }

    RoundReport run(Inbox inbox, Work work) {
        Actor asking = workspace.actor();
        try {
            RoundReport round = new Round(workspace.actAs(Actor.inbox(inbox.name())), inbox, work).run();
            store().saveRound(inbox, round);
            return round;
        } finally {
            workspace.actAs(asking);
        }
    }

    /** Has a server do a round at once. */
    public ListedInbox hasten(String name) {
        Inbox inbox = named(name);
        store().makeDue(inbox, Instant.now());
        return listed(inbox);
    }

    /** Its files, its table and its history stay. */
    public ListedInbox remove(String name, Version version) {
        return change(name, version, () -> {
            Inbox inbox = named(name);
            ListedInbox removed = listed(inbox);
            store().delete(inbox);
            return removed;
        });
    }
}
