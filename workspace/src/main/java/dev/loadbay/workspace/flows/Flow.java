package dev.loadbay.workspace.flows;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.state.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Files, a query over them, and the table that its rows go to. Its JSON form is stored.
 *
 * @param folder its folder's id; empty for none
 * @param sql empty until it has been written
 * @param connection a connection's name, or a database's address
 * @param sealedPassword the password that came with that address
 * @param options the table, and how it is loaded
 */
public record Flow(
        String id,
        String name,
        String folder,
        String sql,
        String connection,
        @Nullable String sealedPassword,
        Options options,
        List<FlowSource> sources) {

    public static Flow blank() {
        return new Flow(UUID.randomUUID().toString(), "", "", "", Connection.WAREHOUSE, null, Options.NONE, List.of());
    }

    /** Whether a flow keeps this choice for all its runs. */
    public static boolean keeps(Option<?> option) {
        return shapesRows(option)
                || List.of(
                                Option.TABLE,
                                Option.MODE,
                                Option.KEY,
                                Option.EMPTY_CELLS,
                                Option.UNDO_DAYS,
                                Option.NO_LEDGER)
                        .contains(option);
    }

    /** Whether one run can be given this choice. */
    public static boolean runsWith(Option<?> option) {
        return shapesRows(option)
                || option.group() == Option.Group.LIMITS
                || List.of(
                                Option.YES,
                                Option.ALLOW_SHRINK,
                                Option.AGAIN,
                                Option.NO_LEDGER,
                                Option.SKIP_IMPORTED,
                                Option.LABEL,
                                Option.FOLDER)
                        .contains(option);
    }

    private static boolean shapesRows(Option<?> option) {
        return Set.of(Option.Group.VALUES, Option.Group.BAD_ROWS, Option.Group.MAPPING)
                        .contains(option.group())
                && !option.equals(Option.RECIPE);
    }

    /** Refuses any choice that is not {@code allowed}. */
    static Options checked(Options given, Predicate<Option<?>> allowed, String subject) {
        given.only(allowed.negate()).values().keySet().forEach(name -> {
            throw new Refusal(Code.USAGE, "--" + name + " is not an option of " + subject + ".");
        });
        return given;
    }

    /** Its sources have versions of their own, so that a new file does not get in the way of an edited query. */
    public String version() {
        return Version.of(name, folder, sql, connection, options.values());
    }

    public String versionOf(String alias) {
        return source(alias).map(source -> Version.of(source.copy())).orElse(Version.NONE);
    }

    public void check(Version version) {
        version.check("The flow " + name, version());
    }

    public void checkSource(String alias, Version version) {
        version.check("The source " + alias, versionOf(alias));
    }

    public Optional<FlowSource> source(String alias) {
        return sources.stream()
                .filter(source -> source.alias().equalsIgnoreCase(alias))
                .findFirst();
    }

    public FlowSource requireSource(String alias) {
        return source(alias).orElseThrow(() -> noSource(Code.NOT_FOUND, alias));
    }

    Refusal noSource(Code code, String alias) {
        return new Refusal(
                code,
                "The flow has no source " + Words.quoted(alias) + ". "
                        + (sources.isEmpty()
                                ? "Add one."
                                : "It has "
                                        + Words.quotedList(sources.stream()
                                                .map(FlowSource::alias)
                                                .toList()) + "."));
    }

    /** With these sources added, or in the place of those of their aliases. */
    Flow with(List<FlowSource> changed) {
        List<FlowSource> all = new ArrayList<>(sources);
        for (FlowSource next : changed) {
            source(next.alias()).ifPresentOrElse(old -> all.set(sources.indexOf(old), next), () -> all.add(next));
        }
        return holding(all);
    }

    public Flow without(String alias) {
        FlowSource removed = requireSource(alias);
        return holding(sources.stream()
                .filter(source -> !source.alias().equals(removed.alias()))
                .toList());
    }

    Flow holding(List<FlowSource> others) {
        return new Flow(id, name, folder, sql, connection, sealedPassword, options, others);
    }

    Flow in(String otherFolder) {
        return new Flow(id, name, otherFolder, sql, connection, sealedPassword, options, sources);
    }
}
