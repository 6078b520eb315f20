package dev.loadbay.app.cli;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Upload;
import dev.loadbay.workspace.flows.Conversion;
import dev.loadbay.workspace.flows.Flow;
import dev.loadbay.workspace.flows.FlowSource;
import dev.loadbay.workspace.flows.Flows;
import dev.loadbay.workspace.flows.Staged;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The sources that a flow command names. An option on how to read a file is for the --source before it. */
final class SourceArguments {
    static final Command.Switch SOURCE = new Command.Switch(
            "source",
            null,
            "ALIAS=FILE...",
            "A file, and the name by which the query reads it. The read options that follow are for it. Repeatable.");
    static final Command.Switch ENTRY =
            new Command.Switch("entry", null, "PATH", "The data file to read in an archive.");

    /** {@code file} is null for a source whose kept file is read again. */
    private record Given(
            String alias, @Nullable String file, @Nullable String entry, Options options) {}

    private final Invocation invocation;
    private final List<Given> sources = new ArrayList<>();
    private Options forTable = Options.NONE;

    SourceArguments(Invocation invocation) {
        this.invocation = invocation;
        invocation.inOrder().forEach(given -> take(given.getKey(), given.getValue()));
    }

    private void take(String name, String value) {
        Option<?> option = Option.all().stream()
                .filter(known -> known.name().equals(name))
                .findFirst()
                .orElse(null);
        boolean isEntry = name.equals(ENTRY.name());
        if (name.equals(SOURCE.name())) {
            String[] parts = value.split("=", 2);
            if (value.matches("(?s)([^=]*=)?\\w{2,}://.*") || value.endsWith("=")) {
                throw new Refusal(
                        Code.USAGE, "--source takes ALIAS=FILE, as in orders=march.csv. Download a URL first.");
            }
            sources.add(new Given(parts[0], parts.length == 2 ? parts[1] : null, null, Options.NONE));
        } else if (isEntry
                || (option != null && FlowSource.readsWith(option) && option.group() != Option.Group.BAD_ROWS)) {
            if (!sources.isEmpty()) {
                Given last = sources.removeLast();
                sources.add(new Given(
                        last.alias(),
                        last.file(),
                        isEntry ? value : last.entry(),
                        option == null ? last.options() : last.options().with(option, value)));
            } else if (option == null || option.group() == Option.Group.READING) {
                throw new Refusal(Code.USAGE, "Put --" + name + " after the --source that it is for.");
            } else {
                forTable = forTable.with(option, value);
            }
        } else if (option != null) {
            forTable = forTable.with(option, value);
        }
    }

    List<String> aliases() {
        return sources.stream().map(Given::alias).toList();
    }

    /** The options that are for no one source. */
    Options forTable() {
        return forTable;
    }

    /** Converts the files in turn, and asks what they need. Gives the report on the first that is refused. */
    Optional<Report> convert(Flows flows, Flow flow, Staged staged) throws IOException {
        for (Given given : sources) {
            if (given.file() == null && flow.source(given.alias()).isEmpty()) {
                throw new Refusal(Code.USAGE, "--source takes ALIAS=FILE, as in orders=march.csv.");
            }
            FlowSource.checkedAlias(given.alias());
            Upload upload = given.file() == null ? null : staged.hold(copyOf(given.file()));
            Conversion.Request request = new Conversion.Request(
                    given.alias(),
                    upload,
                    null,
                    given.entry(),
                    given.options().over(forTable.only(option -> option.group() == Option.Group.BAD_ROWS)));
            Report report = invocation.asking(request, Conversion.Request::with, answered -> {
                try {
                    return staged.add(flows.convert(flow, answered, invocation.newJob(given.alias())))
                            .report();
                } catch (IOException failure) {
                    throw Refusal.of(failure);
                }
            });
            if (report.error() != null) {
                return Optional.of(report);
            }
            if (!invocation.json()) {
                FlowPrinter.converted(invocation, report);
            }
        }
        return Optional.empty();
    }

    /** The user may change or delete their own. */
    private Upload copyOf(String file) throws IOException {
        Job job = invocation.newJob(file);
        if (file.equals("-")) {
            return Upload.spooled("-", "stdin", invocation.terminal.in(), job);
        }
        try (Upload own = Upload.of(Path.of(file), job);
                InputStream bytes = Files.newInputStream(own.file())) {
            Upload copy = Upload.spooled(own.label(), own.name(), bytes, job);
            try {
                own.checkUnchanged();
            } catch (Refusal changed) {
                copy.close();
                throw changed;
            }
            return copy;
        }
    }
}
