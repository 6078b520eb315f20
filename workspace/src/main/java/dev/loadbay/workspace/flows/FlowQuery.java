package dev.loadbay.workspace.flows;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.pipeline.Tuning;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.TableName;
import dev.loadbay.duckdb.Sandbox;
import dev.loadbay.duckdb.Select;
import dev.loadbay.workspace.Grid;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;

/** A flow's query, over its sources as they would be with {@code files} in their places. */
public record FlowQuery(Flows flows, Flow stored, List<Conversion> files) {
    private static final Pattern TEXT_MISFIT =
            Pattern.compile("(Cannot (mix|compare|combine)|No function matches).*VARCHAR");

    Flow flow() {
        return stored.with(files.stream().map(Conversion::source).toList());
    }

    /** Refuses a query that names what the sources lack. */
    void bind(Job job) throws IOException {
        try {
            read(stored.sql(), job, Source::layout);
        } catch (Refusal refusal) {
            if (refusal.code() != Code.QUERY
                    || files.stream()
                            .noneMatch(
                                    file -> stored.source(file.source().alias()).isPresent())) {
                throw refusal;
            }
            throw new Refusal(
                    Code.QUERY,
                    "The query does not fit the new file, so the flow stays as it was. " + refusal.getMessage(),
                    refusal);
        }
    }

    boolean binds(Job job) throws IOException {
        try {
            bind(job);
            return true;
        } catch (Refusal refusal) {
            if (refusal.code() != Code.QUERY) {
                throw refusal;
            }
            return false;
        }
    }

    /** The first rows of a query, which need not be the flow's own. */
    public Grid preview(String sql, int rows, Job job) throws IOException {
        return read(sql, job, result -> Grid.of(result, Tuning.glance(rows), job));
    }

    /** Runs the query once, since a second time may give other rows. */
    void writeTo(Path parquet, Job job) throws IOException {
        read(stored.sql(), job, result -> flows.output(parquet).exportOrRefuse(result, job));
    }

    /** The same for the same query over the same tables of the same files. */
    String fingerprint() {
        return DigestUtils.sha256Hex(stored.sql().replaceAll("\\s+", " ")
                + flow().sources().stream()
                        .map(source -> String.join(
                                "\0", "", source.alias(), source.original().sha256(), source.entry(), source.sheet()))
                        .sorted()
                        .collect(joining()));
    }

    private <T> T read(String sql, Job job, Sandbox.Reader<T> reader) throws IOException {
        if (sql.isBlank()) {
            throw new Refusal(Code.QUERY, "The flow has no query yet.");
        }
        Flow flow = flow();
        try (Sandbox sandbox = new Sandbox(flows.limits(), job)) {
            Select query = sandbox.parse(sql);
            for (TableName named : query.tables()) {
                Optional<FlowSource> source = named.schema().isEmpty() ? flow.source(named.name()) : Optional.empty();
                if (source.isEmpty()) {
                    throw flow.noSource(Code.QUERY, named.schema().isEmpty() ? named.name() : named.toString());
                }
                sandbox.offer(named, copyOf(source.get()));
            }
            return sandbox.read(query, reader);
        } catch (Refusal refusal) {
            throw withWayOut(refusal);
        }
    }

    /** A column of numbers becomes text in a source as soon as one of its values is none. */
    private static Refusal withWayOut(Refusal refusal) {
        String message = String.valueOf(refusal.getMessage());
        return refusal.code() == Code.QUERY && TEXT_MISFIT.matcher(message).find()
                ? new Refusal(
                        Code.QUERY,
                        message
                                + "\nIf a source's column is text and should not be, choose its type with --type COLUMN=TYPE, which shows the values that do not fit. Or cast it in the query, as in amount::decimal(18,2).",
                        refusal)
                : refusal;
    }

    private Path copyOf(FlowSource source) throws IOException {
        for (Conversion file : files) {
            if (file.source().copy().equals(source.copy())) {
                return file.copy();
            }
        }
        return flows.workspace().files().local(source.copy());
    }
}
