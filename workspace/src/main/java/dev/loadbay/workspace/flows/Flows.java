package dev.loadbay.workspace.flows;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.Output;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.access.Labels;
import dev.loadbay.workspace.access.Level;
import dev.loadbay.workspace.state.StateStore;
import dev.loadbay.workspace.state.Version;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and changes flows, as far as the actor may. A change happens whole or not at all. */
public record Flows(Workspace workspace, Options limits) {
    /**
     * What is wanted of a flow, apart from its sources.
     *
     * @param folder its id; empty for none
     * @param connection a name or, for an admin, a URL; null to leave it
     */
    public record Definition(
            String name,
            String folder,
            String sql,
            @Nullable String connection,
            Options options) {}

    public FlowStore store() {
        return new FlowStore(workspace.state());
    }

    Output output(Path file) {
        return new Output(workspace.adapters().output("parquet"), false, file, OutputStream.nullOutputStream());
    }

    public List<Flow> list() {
        return store().list().stream()
                .filter(flow -> workspace.permissions().may(Level.VIEW, flow.folder()))
                .toList();
    }

    public Flow get(String id, Level needed) {
        Optional<Flow> flow = store().find(id);
        workspace.permissions().requireFlow(needed, flow.map(Flow::folder).orElse(""));
        return flow.orElseThrow(() -> missing(id));
    }

    public Flow named(String name) {
        return list().stream()
                .filter(flow -> flow.name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> missing(name));
    }

    private static Refusal missing(String name) {
        return new Refusal(
                Code.NOT_FOUND, "There is no flow " + Words.quoted(name) + ". The flow list command lists them.");
    }

    /** The flow as it would be. Refuses what can be told without its files. */
    public Flow defined(Flow flow, Definition wanted) throws IOException {
        workspace.permissions().requireFlow(Level.EDIT, wanted.folder());
        Options options = Flow.checked(wanted.options(), Flow::keeps, "a flow");
        options.find(Option.TABLE).ifPresent(table -> TableName.parse(table, ""));
        String given = requireNonNullElse(wanted.connection(), flow.connection());
        boolean stays = given.equals(flow.connection());
        boolean isUrl = given.contains(":");
        return new Flow(
                flow.id(),
                checkedName(flow.id(), wanted.name()),
                wanted.folder().isEmpty()
                        ? ""
                        : workspace.folders().get(wanted.folder()).id(),
                wanted.sql().strip(),
                stays
                        ? given
                        : isUrl
                                ? connection(given, null).address()
                                : connection(given, null).name(),
                stays ? flow.sealedPassword() : isUrl ? workspace.connections().sealPasswordOf(given) : null,
                options.has(Option.MODE) ? options : options.with(Option.MODE, "replace"),
                flow.sources());
    }

    private String checkedName(String id, String name) {
        return Labels.checked(
                name,
                "flow",
                store().list().stream().filter(other -> !other.id().equals(id)).map(Flow::name));
    }

    Connection connection(String given, @Nullable String sealedPassword) {
        return given.contains(":") && workspace.actor().admin()
                ? workspace.connections().find(given, sealedPassword)
                : workspace.connections().named(given);
    }

    /** Changes nothing yet. The caller closes it. */
    public Conversion convert(Flow flow, Conversion.Request request, Job job) throws IOException {
        return new Conversion(this, flow, request, job);
    }

    public FlowQuery query(Flow flow, List<Conversion> files) {
        return new FlowQuery(this, flow, files);
    }

    /** Stores a new flow, or a change of {@code before}. Refuses a query that does not bind, and a flow that has changed since. */
    public Flow save(@Nullable Flow before, Flow after, List<Conversion> files, Job job) throws IOException {
        boolean touchesQuery = before == null
                || !files.isEmpty()
                || !before.sql().equals(after.sql())
                || before.sources().size() != after.sources().size();
        if (touchesQuery && !after.sql().isEmpty()) {
            query(after, files).bind(job);
        }
        change(after.id(), files, () -> {
            checkedName(after.id(), after.name());
            if (before == null) {
                return after.holding(List.of());
            }
            Flow latest = get(after.id(), Level.EDIT);
            latest.check(new Version(before.version()));
            List<String> removed = before.sources().stream()
                    .map(FlowSource::alias)
                    .filter(alias -> after.source(alias).isEmpty())
                    .toList();
            Stream.concat(
                            removed.stream(),
                            files.stream().map(file -> file.source().alias()))
                    .forEach(alias -> latest.checkSource(alias, new Version(before.versionOf(alias))));
            // A file that has arrived meanwhile for another source stays.
            return after.holding(latest.sources().stream()
                    .filter(source -> !removed.contains(source.alias()))
                    .toList());
        });
        return get(after.id(), Level.VIEW);
    }

    /** Makes an arrival its source's file, unless that would break a query that works. */
    public void accept(String id, Arrival arrival, Conversion file, Version version, Job job) throws IOException {
        Flow flow = get(id, Level.EDIT);
        if (query(flow, List.of()).binds(job)) {
            query(flow, List.of(file)).bind(job);
        }
        change(id, List.of(file), () -> {
            if (!store().endArrival(arrival.id())) {
                throw Job.cancellation();
            }
            Flow latest = get(id, Level.EDIT);
            latest.checkSource(arrival.alias(), version);
            return latest;
        });
    }

    public void dismiss(String id, String alias) {
        store().dismissArrival(get(id, Level.EDIT).id(), alias);
    }

    public void removeSource(String id, String alias, Version version) throws IOException {
        change(id, List.of(), () -> {
            dismiss(id, alias);
            Flow latest = get(id, Level.EDIT);
            latest.checkSource(alias, version);
            return latest.without(alias);
        });
    }

    /** Its table and its imports stay. */
    public void remove(Flow flow, boolean confirmed) throws IOException {
        workspace.permissions().requireFlow(Level.EDIT, flow.folder());
        if (!confirmed) {
            throw new Question(
                            Code.CONFIRM,
                            "This removes the flow " + flow.name() + " and its files. Its table stays.",
                            Option.YES.answer("remove it"))
                    .refusal();
        }
        tidyingAfter(flow.id(), new HashSet<>(), () -> {
            get(flow.id(), Level.EDIT).check(new Version(flow.version()));
            store().delete(flow.id());
        });
    }

    /** Keeps the files, and then stores them with the flow that {@code latest} gives within the transaction. */
    void change(String id, List<Conversion> files, Supplier<Flow> latest) throws IOException {
        workspace.startWriting();
        List<FlowSource> sources = files.stream().map(Conversion::source).toList();
        for (Conversion file : files) {
            file.keepIn(workspace.files());
        }
        tidyingAfter(
                id,
                sources.stream().flatMap(FlowSource::keys).collect(Collectors.toCollection(HashSet::new)),
                () -> store().save(latest.get().with(sources)));
    }

    /** Whether the work commits or not, it then deletes those of the flow's files and of {@code spare} that nothing needs. */
    void tidyingAfter(String id, Set<String> spare, Runnable work) throws IOException {
        try {
            StateStore.inTransaction(workspace.state(), () -> {
                spare.addAll(store().keys(id));
                work.run();
            });
        } finally {
            spare.removeAll(store().keys(id));
            for (String key : spare) {
                workspace.files().delete(key);
            }
        }
    }

    /** A file that the flow has now, or that one of its runs had. */
    public FlowSource.Original original(Flow flow, String fileId) {
        return Stream.concat(flow.sources().stream().map(FlowSource::original), store().pastOriginals(flow.id()))
                .filter(original -> original.id().equals(fileId))
                .findFirst()
                .orElseThrow(() -> new Refusal(Code.NOT_FOUND, "The flow has no such file."));
    }

    public InputStream open(FlowSource.Original original) throws IOException {
        return workspace.files().open(original.key());
    }
}
