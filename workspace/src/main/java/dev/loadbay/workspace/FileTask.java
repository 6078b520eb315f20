package dev.loadbay.workspace;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.pipeline.Outcome;
import dev.loadbay.core.pipeline.Pipeline;
import dev.loadbay.core.pipeline.RejectLog;
import dev.loadbay.core.pipeline.Tuning;
import dev.loadbay.core.plan.Names;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.Input;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.Storage;
import dev.loadbay.core.table.TableName;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** One table of one file, and what the user has asked for it. */
public record FileTask(Upload upload, Input.Part part, Options options, Job job) {
    private static final String FILTER = "\nwithout ";

    /** Refuses options under which each of several files would undo the work of the one before. */
    public static void refuseReplacingInTurn(Options options) {
        if (options.has(Option.TABLE) && (options.mode() == Policies.Mode.REPLACE || options.has(Option.SUPERSEDE))) {
            throw new Refusal(
                    Code.USAGE,
                    "Each file would replace the one before it. Replace with the first file, then append the others.");
        }
    }

    /** The same for the entries of an archive. */
    public static void checkParts(List<Input.Part> parts, Options options) {
        if (parts.stream().map(Input.Part::entry).distinct().count() > 1) {
            refuseReplacingInTurn(options);
        }
    }

    /** The file, with its entry and its sheet if it holds several tables. */
    public String label() {
        return upload.label()
                + (part.entry().isEmpty() ? "" : "/" + part.entry())
                + (part.sheet().isEmpty() ? "" : " [" + part.sheet() + "]");
    }

    /** Whether another {@link #label} names the same entry of an archive, if this is one. */
    boolean isSameEntry(String label) {
        return part.entry().isEmpty()
                || label.endsWith("/" + part.entry())
                || label.contains("/" + part.entry() + " [");
    }

    /** The chosen table or the file's name, and then the sheet's if several were picked. */
    public TableName table(String defaultSchema, Storage storage) {
        TableName name = options.find(Option.TABLE)
                .map(chosen -> TableName.parse(chosen, defaultSchema))
                .orElseGet(() -> new TableName(
                        defaultSchema, new Names(storage.nameLimit()).claim(Names.forFile(part.fileName()))));
        return new TableName(name.schema(), name.name() + part.suffix());
    }

    /** The file's name with another ending. */
    public String renamed(String ending) {
        return part.fileName().replaceFirst("(?<=.)\\.[^.]*$", "") + part.suffix() + "." + ending;
    }

    FileTask with(Options others) {
        return new FileTask(upload, part, others, job);
    }

    /** The task as this source would have it done. Saved rejects bring choices of their own. */
    FileTask forSource(Source source) throws IOException {
        return source instanceof RejectsFile saved ? with(options.over(saved.choices())) : this;
    }

    Source open(Target target) throws IOException {
        Source source = part.opener().open(target.withRecipe(options), job);
        return !target.isFile() && RejectsFile.isOne(source.layout()) ? new RejectsFile(source) : source;
    }

    /** What tells this table from the file's others, given the details of its layout. */
    String partOfFile(Map<String, Object> details) {
        return part.entry()
                + Stream.of("sheet", "jsonPath")
                        .map(details::get)
                        .filter(Objects::nonNull)
                        .map(place -> "#" + place)
                        .collect(joining())
                + options.all(Option.SKIP_ROWS).stream()
                        .map(skip -> FILTER + skip.column() + "=" + skip.value())
                        .sorted()
                        .collect(joining());
    }

    /** A {@link #partOfFile} without the rows that were skipped. */
    static String withoutFilter(String part) {
        return part.split(FILTER, 2)[0];
    }

    Outcome run(Source source, Target target, Load.Starter loads, RejectLog rejects, Tuning tuning) {
        return Pipeline.run(new Pipeline.Setup(source, target, options, loads, rejects, tuning, job));
    }
}
