package dev.loadbay.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.load.RowCounts;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.pipeline.Outcome;
import dev.loadbay.core.pipeline.Pipeline;
import dev.loadbay.core.pipeline.Reject;
import dev.loadbay.core.pipeline.RejectLog;
import dev.loadbay.core.pipeline.Tuning;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.Format;
import dev.loadbay.core.read.Input;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.value.ValueWriter;
import dev.loadbay.formats.csv.CsvFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What the pipeline makes of a source when it loads into memory: every value as text, for tests to compare. */
public record Loaded(Outcome outcome, List<List<String>> rows, List<Reject> rejects) {
    /** Options as on the command line, without dashes: {@code "bad-rows=skip", "all-text"}. */
    public static Options options(String... settings) {
        Options options = Options.NONE;
        for (String setting : settings) {
            String[] parts = setting.split("=", 2);
            options = options.with(Option.named(parts[0]), parts.length == 2 ? parts[1] : "true");
        }
        return options;
    }

    /** Reads the first table of a file. A refusal to open it is thrown; a later one is in the outcome. */
    public static Loaded read(Format format, Path file, String... settings) throws IOException {
        return read(format, file, new Tuning(2, 20_000, 0), options(settings));
    }

    public static Loaded read(Format format, Path file, Tuning tuning, Options options) throws IOException {
        Formats formats = new Formats(List.of(format, new CsvFormat()).subList(0, format instanceof CsvFormat ? 1 : 2));
        try (Input input = formats.open(file, file.getFileName().toString(), options, Job.unattended());
                Source source = input.parts().getFirst().opener().open(options, Job.unattended())) {
            return run(source, tuning, options);
        }
    }

    public static Loaded run(Source source, Tuning tuning, Options options) {
        return run(source, tuning, options, Job.unattended());
    }

    static Loaded run(Source source, Tuning tuning, Options options, Job job) {
        List<List<String>> committed = new ArrayList<>();
        List<Reject> rejects = new ArrayList<>();
        RejectLog log = new RejectLog() {
            @Override
            public void add(List<Reject> more) {
                rejects.addAll(more);
            }

            @Override
            public void clear() {
                rejects.clear();
            }
        };
        Load.Starter loads = plan -> new MemoryLoad(plan, new ArrayList<>(), committed);
        return new Loaded(
                Pipeline.run(new Pipeline.Setup(source, Target.FILE, options, loads, log, tuning, job)),
                committed,
                rejects);
    }

    /** The run's refusal, or null. */
    public Refusal refusal() {
        return outcome.refusal();
    }

    /** The columns as "name type". It throws the refusal, if there was one. */
    public List<String> columns() {
        if (refusal() != null) {
            throw refusal();
        }
        return outcome.plan().columns().stream()
                .map(column -> column.name() + " " + column.type())
                .toList();
    }

    /** One column's values. */
    public List<String> column(int index) {
        columns();
        return rows.stream().map(row -> row.get(index)).toList();
    }

    private record MemoryLoad(ImportPlan plan, List<List<String>> pending, List<List<String>> committed)
            implements Load {
        @Override
        public Writer newWriter() {
            return rows -> () -> {
                for (int row = 0; row < rows.count(); row++) {
                    List<String> cells = new ArrayList<>();
                    for (int i = 0; i < rows.columns().size(); i++) {
                        cells.add(ValueWriter.text(
                                plan.columns().get(i).type(), rows.columns().get(i), row));
                    }
                    pending.add(cells);
                }
            };
        }

        @Override
        public void commit(RowCounts counts) {
            assertThat(counts.inserted()).isEqualTo(pending.size());
            committed.addAll(pending);
        }

        @Override
        public void close() {}
    }
}
