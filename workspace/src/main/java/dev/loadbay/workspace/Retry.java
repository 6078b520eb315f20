package dev.loadbay.workspace;

import dev.loadbay.core.Code;
import dev.loadbay.core.Json;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.load.Longs;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.option.Recipe;
import dev.loadbay.core.pipeline.Reject;
import dev.loadbay.core.pipeline.RejectLog;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.core.table.TableMemory;
import dev.loadbay.workspace.state.Addresses;
import dev.loadbay.workspace.state.HistoryEntry;
import dev.loadbay.workspace.state.RejectedFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** An import or a check whose rows are rejects of an earlier import into the same table, be they stored or in a saved file. */
final class Retry {
    private static final String UNTIE =
            " To load these rows all the same, remove the file's column " + RejectsFileColumns.IMPORT + ".";

    private final Workspace workspace;
    private final HistoryEntry first;
    private final RejectedFile file;
    private final RejectSource source;
    private final Target target;
    private final FileTask given;

    private Longs.Builder failed = new Longs.Builder();

    private Retry(Workspace workspace, HistoryEntry first, RejectSource source, Target target, FileTask given) {
        this.workspace = workspace;
        this.first = first;
        this.source = source;
        this.target = target;
        this.given = given;
        file = workspace
                .rejects()
                .file(first.id())
                .orElseThrow(() ->
                        new Refusal(Code.NOTHING_TO_FIX, "Import " + first.id() + " has no rejects." + untie(source)));
    }

    /**
     * Null unless the source is such rejects. Saved ones are a file like any other in another table, or if they take the
     * place of their import; {@code notes} then hears of it. Refuses rejects whose import is not in the table.
     */
    static @Nullable Retry of(
            Workspace workspace,
            Connection connection,
            @Nullable Destination destination,
            Target target,
            FileTask task,
            Source source,
            Consumer<String> notes)
            throws IOException {
        if (!(source instanceof RejectSource rejects)) {
            return null;
        }
        String id = rejects.importId();
        if (id == null) {
            notes.accept(
                    "The file names no import, so loading it clears no rejects. Do not load these rows in another way as well.");
            return null;
        }
        List<String> superseded = task.options().all(Option.SUPERSEDE);
        if (task.options().mode() == Policies.Mode.REPLACE || superseded.contains(id)) {
            return null;
        }
        HistoryEntry first = workspace.history().has(id) ? workspace.history().get(id) : null;
        if (first == null || !(source instanceof StoredRejects || wentInto(first, connection, target))) {
            if (destination != null
                    && destination
                            .findImport(id)
                            .filter(entry -> entry.table().equals(target.name()))
                            .isPresent()) {
                throw new Refusal(
                        Code.NOTHING_TO_FIX,
                        "These are rejects of import " + id
                                + ", which went into this table from another home or at another address. Import them in the same way, so that none is loaded twice."
                                + UNTIE);
            }
            notes.accept("This is not the table from which these rows were rejected, so they stay rejects there.");
            return null;
        }
        Rejects.checkLoaded(workspace, first, untie(source));
        if (destination == null || (destination.keepsRecords() && !Retries.isLive(id, destination))) {
            throw new Refusal(
                    Code.NOTHING_TO_FIX,
                    "The other rows of import " + id + " are no longer in the table, so its rejects are not loaded."
                            + untie(source));
        }
        if (workspace.history().liveRetries(id).stream().anyMatch(superseded::contains)) {
            throw new Refusal(
                    Code.CANNOT_UNDO,
                    "The import to be superseded has loaded some of these rejects. Undo it, which brings them back, and then import this file.");
        }
        return new Retry(workspace, first, rejects, target, task);
    }

    private static boolean wentInto(HistoryEntry entry, Connection connection, Target target) {
        return Addresses.haveSameDatabase(entry.connection(), connection.address())
                && target.name().toString().equals(entry.report().table());
    }

    /** Whether the rows that fail again go back to the first import. If one bad row stops a retry, its rejects only say why. */
    static boolean passesOnFailures(Options options) {
        return options.find(Option.BAD_ROWS).orElse(Policies.BadRows.STOP) != Policies.BadRows.STOP;
    }

    private static String untie(Source source) {
        return source instanceof RejectsFile ? UNTIE : "";
    }

    String importId() {
        return first.id();
    }

    /** The task with the first import's choices under the user's, whatever the table has learned since, and in one transaction. */
    FileTask task() throws IOException {
        Options recipe = new Options(first.options()).remembered().only(option -> option.group() != Option.Group.RULES);
        for (HistoryEntry earlier : workspace.history().retries(first.id()).reversed()) {
            if (earlier.report().status().hasRows()) {
                recipe = lasting(new Options(earlier.chosen()))
                        .remembered()
                        .only(Rejects.RETRY_OPTIONS::contains)
                        .over(recipe);
            }
        }
        Policies.TypeChange policy = target.withRecipe(Options.NONE)
                .find(Option.TYPE_CHANGE)
                .filter(chosen -> chosen != Policies.TypeChange.WIDEN)
                .orElse(Policies.TypeChange.ASK);
        Options inherited = new Options(file.choices())
                .with(Option.FORGET_RECIPE)
                .with(Option.RECIPE, Json.write(Recipe.of(recipe)))
                .with(Option.TYPE_CHANGE, Words.of(policy))
                .with(Option.SKIP_FOOTER, "0");
        return given.with(given.forSource(source).options().over(inherited).without(Option.COMMIT_EVERY));
    }

    /** Settles which rows are tried, and refuses if there is none. Gives a sentence if the user has said to do nothing then. */
    Optional<String> select(Consumer<String> notes) throws IOException {
        Options options = given.options();
        HistoryEntry latest =
                workspace.history().retries(first.id()).stream().findFirst().orElse(null);
        if (latest != null && latest.report().status() == Status.UNKNOWN && !options.has(Option.AGAIN)) {
            throw new Question(
                            Code.ALREADY_IMPORTED,
                            "The table " + target.name() + " may hold these rejects: the outcome of import "
                                    + latest.id() + " is unknown.",
                            Option.AGAIN.answer("load them, having seen that they are not there"))
                    .refusal();
        }
        RejectSource.Selection found = source.select(workspace, given.job());

        List<String> leftOut = new ArrayList<>();
        if (found.settled() > 0) {
            leftOut.add("Left out, because loaded or discarded already: " + Words.count(found.settled(), "row") + ".");
        }
        if (found.held() > 0) {
            leftOut.add("Left out, because of a repeated key: " + Words.count(found.held(), "row")
                    + ". Such a row is loaded only once it is edited, or accepted among the rejects of import "
                    + first.id() + ".");
        }
        if (found.selected() > 0) {
            leftOut.forEach(notes);
            return Optional.empty();
        }
        String sentence = ("No rejected row is left to load. " + String.join(" ", leftOut)).strip();
        if (options.has(Option.SKIP_IMPORTED)) {
            return Optional.of(sentence);
        }
        throw new Refusal(found.settled() > 0 ? Code.ALREADY_IMPORTED : Code.NOTHING_TO_FIX, sentence);
    }

    /** Loads that mark their rows with the retry's {@code id} before they commit. */
    Load.Starter loads(String id, Load.Starter loads) {
        return plan -> new RetryLoad(loads.start(keepingRecipe(plan)), sent -> markLoaded(id, sent));
    }

    private void markLoaded(String id, Longs sent) {
        Longs bad = failed.build();
        LongStream loaded = sent.stream(0, sent.size()).filter(line -> !bad.contains(line));
        workspace.retries().markLoaded(first.id(), id, loaded.map(source::rejectLine));
    }

    /** What is done about a few values that do not fit is no rule for later rows. */
    private static Options lasting(Options chosen) {
        return chosen.without(Option.MODE).without(Option.TYPE_CHANGE).without(Option.ROUND);
    }

    /** The table keeps what later files have taught it, and learns only what the user has chosen now. */
    private ImportPlan keepingRecipe(ImportPlan plan) {
        TableMemory before = target.memory(Options.NONE);
        TableMemory after = plan.memory();
        Options recipe = target.withRecipe(lasting(given.options()))
                .remembered()
                .without(Option.USUAL_DATE_ORDER)
                .without(Option.USUAL_DECIMAL);
        return new ImportPlan(
                plan.target(),
                plan.layout(),
                plan.intake(),
                plan.columns(),
                plan.watched(),
                plan.key(),
                plan.options(),
                new TableMemory(
                        after.created(),
                        after.provenance(),
                        after.headers(),
                        after.units(),
                        before.dateOrder(),
                        before.decimalMark(),
                        before.delimiter(),
                        recipe,
                        after.strictHeaders()),
                plan.notes(),
                plan.questions());
    }

    /** A log of the rows that fail again, under their lines in the first import's file. See {@link RetryStore#takeFailures}. */
    RejectLog log(RejectLog log) {
        return new RejectLog() {
            @Override
            public void add(List<Reject> rejects) {
                rejects.stream()
                        .filter(reject -> !reject.loaded())
                        .mapToLong(reject -> reject.row().line())
                        .sorted()
                        .forEach(failed::add);

                log.add(passesOnFailures(given.options()) ? relocated(rejects) : rejects);
            }

            @Override
            public void clear() {
                failed = new Longs.Builder();
                log.clear();
            }
        };
    }

    /** Whether the source's cells mean the same in the place of the stored ones. */
    private boolean readsAlike() {
        return source instanceof StoredRejects
                || (source.layout().columns().stream()
                                .map(SourceColumn::header)
                                .toList()
                                .equals(file.titles())
                        && !given.options().has(Option.DECIMAL)
                        && !given.options().has(Option.DATE_ORDER));
    }

    private List<Reject> relocated(List<Reject> rejects) {
        boolean readsAlike = readsAlike();
        return rejects.stream()
                .filter(reject -> reject.loaded() || (readsAlike && source.replacesStored(reject)))
                .map(reject -> {
                    long line = source.rejectLine(reject.row().line());
                    RawRow row = new RawRow(
                            line, line, reject.row().text(), reject.row().cells());
                    return new Reject(
                            "line " + line,
                            reject.column(),
                            reject.index(),
                            reject.value(),
                            reject.reason(),
                            row,
                            reject.kinds(),
                            reject.loaded());
                })
                .toList();
    }
}
