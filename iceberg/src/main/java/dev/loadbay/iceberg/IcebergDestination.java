package dev.loadbay.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.LedgerEntry;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.load.Stamp;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.plan.TableRules;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.Storage;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import dev.loadbay.duckdb.DuckDb;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.IcebergBuild;
import org.jspecify.annotations.Nullable;

/** The tables of an Iceberg catalog as a destination. */
final class IcebergDestination implements Destination {
    private static final int LONGEST_NAME = 200;

    private final Lake lake;
    private final Turns turns;
    private final Duration patience;
    private final Job job;
    /** Each table as it was last described. A plan is carried out on what it was made from. */
    private final Map<TableName, LakeTable> described = new HashMap<>();
    /** Each table has its own ledger, so an import is looked for in those that have been named. */
    private final Set<TableName> named = new LinkedHashSet<>();
    /** The undone imports whose ledger has gone with their table. */
    private final Map<String, LedgerEntry> undone = new HashMap<>();

    private final List<Workbench> reading = new ArrayList<>();
    private boolean closed;

    IcebergDestination(Lake lake, Turns turns, Duration patience, Job job) {
        this.lake = lake;
        this.turns = turns;
        this.patience = patience;
        this.job = job;
    }

    @Override
    public TableName resolve(TableName name) {
        if (Stream.of(name.schema(), name.name()).anyMatch(part -> part.getBytes(UTF_8).length > LONGEST_NAME)) {
            throw new Refusal(
                    Code.LIMIT,
                    "The name " + Words.quoted(name.toString()) + " is longer than the limit of " + LONGEST_NAME
                            + " bytes. Give a shorter one with --table.");
        }
        TableName stored = Failures.worded(() -> lake.resolve(name));
        named.add(stored);
        return stored;
    }

    @Override
    public void takeTurn(TableName name) {
        if (!job.await(() -> tryTurn(name), patience, "Waiting for another import into " + name + ".")) {
            throw new Refusal(
                    Code.BUSY,
                    "Another import still writes to " + name + " after " + Words.count(patience.toSeconds(), "second")
                            + ". Try again, or wait longer with --lock-timeout.");
        }
    }

    @Override
    public boolean tryTurn(TableName name) {
        named.add(name);
        boolean taken = Failures.worded(() -> turns.tryTake(name));
        if (taken) {
            clearLeftovers(name);
        }
        return taken;
    }

    private void clearLeftovers(TableName name) {
        try {
            Drop.restore(lake, name);
            for (Journal journal : Journal.leftIn(turns.journals(name))) {
                Optional<LakeTable> table = lake.find(name);
                journal.settle(table.map(found -> found.table.io()).orElseGet(lake::files), () -> table);
            }
        } catch (IOException | RuntimeException _) {
            // Leftovers harm no row, and the next turn tries again.
        }
    }

    @Override
    public String product() {
        return "Apache Iceberg " + IcebergBuild.version() + ", " + lake.kind;
    }

    @Override
    public Storage storage() {
        return ColumnTypes.STORAGE;
    }

    @Override
    public String defaultSchema() {
        return lake.defaultSchema;
    }

    @Override
    public boolean keepsRecords() {
        return true;
    }

    private Optional<LakeTable> find(TableName name) {
        return Failures.worded(() -> lake.find(name));
    }

    private LakeTable asDescribed(Table table) {
        return requireNonNull(described.get(table.name()));
    }

    @Override
    public Map<TableName, Long> tables() {
        Map<TableName, Long> counts = new LinkedHashMap<>();
        outline().tables().forEach(name -> find(name).ifPresent(table -> counts.put(name, rowCount(table))));
        return counts;
    }

    private long rowCount(LakeTable table) {
        try {
            return Failures.worded(() -> new Queries(table, job).rowCount());
        } catch (Refusal refusal) {
            if (refusal.code() != Code.UNSUPPORTED_FORMAT) {
                throw refusal;
            }
            return Table.UNCOUNTED;
        }
    }

    @Override
    public Outline outline() {
        return Failures.worded(() -> {
            List<String> schemas = lake.schemas();
            return new Outline(
                    schemas,
                    schemas.stream()
                            .flatMap(schema -> lake.tablesIn(schema).stream())
                            .toList());
        });
    }

    @Override
    public List<TableColumn> columns(TableName name) {
        return find(name).map(LakeTable::columns).orElse(List.of());
    }

    @Override
    public Optional<Table> describe(TableName name) {
        return find(name).map(table -> {
            described.put(name, table);
            return table.describe(rowCount(table));
        });
    }

    @Override
    public List<LedgerEntry> liveImports(Table table, long fileSize, Supplier<String> sha256) {
        Ledger ledger = asDescribed(table).ledger;
        List<LedgerEntry> live = ledger.entriesFor(sha256).stream()
                .filter(entry -> entry.isLive() && entry.size() == fileSize)
                .map(entry -> entry.of(table.name()))
                .toList();
        if (ledger.mayHaveLost(sha256)
                && live.stream().noneMatch(entry -> entry.sha256().equals(sha256.get()))) {
            throw Failures.mayHoldFile(table.name());
        }
        return live;
    }

    @Override
    public boolean isGone(LedgerEntry entry, Table table) {
        LakeTable stored = asDescribed(table);
        return Failures.worded(() ->
                new Queries(stored, job).isGone(stored.ledger.find(entry.id()).orElseThrow()));
    }

    @Override
    public Optional<LedgerEntry> findImport(String id) {
        return Optional.ofNullable(undone.get(id))
                .or(() -> (named.isEmpty() ? outline().tables() : named)
                        .stream()
                                .flatMap(name -> find(name).stream())
                                .flatMap(table -> table.ledger.find(id).map(entry -> entry.of(table.name)).stream())
                                .findFirst());
    }

    @Override
    public Optional<String> undoObstacle(ImportPlan plan, @Nullable String committedId) {
        Table table = plan.target().table();
        boolean removes = plan.replaces() || plan.options().has(Option.SUPERSEDE);
        if (table == null || !removes || table.rowCount() == 0) {
            return Optional.empty();
        }
        LakeTable stored = asDescribed(table);
        return plan.replaces()
                        && stored.files().stream().anyMatch(task -> task.file().format() != FileFormat.PARQUET)
                ? Optional.of("Loadbay reads only Parquet data files, and the table has others")
                : Rewrite.obstacle(stored.schema())
                        .map(field -> "Loadbay cannot write the type of the column " + field.name());
    }

    @Override
    public List<String> bookkeeping(ImportPlan plan) {
        return List.of();
    }

    @Override
    public Load load(ImportPlan plan, Stamp stamp) {
        return open(plan, stamp);
    }

    @Override
    public Load rehearse(ImportPlan plan) {
        return open(plan, null);
    }

    private Load open(ImportPlan plan, @Nullable Stamp stamp) {
        Table stored = plan.target().table();
        LakeTable table = stored == null ? null : asDescribed(stored);
        IcebergLoad load = new IcebergLoad(plan, table, job);
        try {
            load.prepare();
            if (stamp != null) {
                load.start(stamp, change -> begin(plan.target().name(), table, change));
            }
            return load;
        } catch (RuntimeException failure) {
            Failures.run(load::close);
            throw Failures.refusal(failure);
        }
    }

    private Commit begin(TableName name, @Nullable LakeTable table, SchemaChange change) {
        return Failures.worded(() -> new Commit(lake, name, table, change, Journal.in(turns.journals(name)), job));
    }

    @Override
    public Undone undo(TableName name, List<String> ids) {
        takeTurn(name);
        LakeTable table =
                find(name).orElseThrow(() -> Failures.cannot("undone", ids.getLast(), "its table has been dropped"));
        TableRules.checkMayRemoveRows(table.describe(Table.UNCOUNTED), "undo");
        return Failures.worded(() -> {
            UndoSeries series = new UndoSeries(table, ids, job);
            try (Commit commit = begin(name, table, SchemaChange.NONE)) {
                series.commit(commit);
            }
            series.entries()
                    .forEach(entry -> undone.put(
                            entry.id(), entry.in(LedgerEntry.State.UNDONE, null).of(name)));
            return series.finish(lake);
        });
    }

    @Override
    public void drop(TableName name) {
        takeTurn(name);
        LakeTable seen =
                described.containsKey(name) ? described.get(name) : find(name).orElse(null);
        if (seen != null && Failures.worded(new Drop(lake, seen, job)::ifUnchangedAtLastLook) != Drop.Outcome.DROPPED) {
            throw Failures.writtenMeanwhile(name, "dropped");
        }
    }

    @Override
    public Source read(Table table) {
        return Failures.worded(() -> new Queries(asDescribed(table), job).all(benchFor(table), table.rowCount()));
    }

    @Override
    public Source read(Table table, Window window) {
        return Failures.worded(() -> new Queries(asDescribed(table), job).some(benchFor(table), window));
    }

    private Workbench benchFor(Table table) {
        reading.add(new Workbench(table.columns().size(), job));
        return reading.getLast();
    }

    /** Only the tables whose names the query has are fetched. */
    @Override
    public Source query(String sql) {
        Workbench bench = new Workbench(DuckDb.inMemory(), lake.defaultSchema, job);
        reading.add(bench);
        Set<TableName> wanted = bench.parse(sql).tables();
        for (TableName name : outline().tables()) {
            if (wanted.stream().anyMatch(table -> table.name().equalsIgnoreCase(name.name()))) {
                find(name).ifPresent(table -> Failures.run(() -> new Queries(table, job).show(bench)));
            }
        }
        return bench.query(sql);
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            Failures.run(() -> {
                try (turns;
                        lake) {
                    for (Workbench bench : reading) {
                        bench.close();
                    }
                }
            });
        }
    }
}
