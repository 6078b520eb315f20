package dev.loadbay.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.app.TableModel.Import;
import dev.loadbay.app.TableModel.Line;
import dev.loadbay.app.TableModel.Reject;
import dev.loadbay.app.TableModel.Saved;
import dev.loadbay.core.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Takes random steps, and compares the table and the rejects with a {@link TableModel} after each. The system properties
 * {@code model.servers}, {@code model.sequences} and {@code model.seed} say where, how many, and from which seed.
 */
@ParameterizedClass
@MethodSource("servers")
class ModelContractTest extends ContractTest {
    private static final int STEPS = 25;
    private static final int IDS = 12;
    private static final Set<String> REFUSALS = Set.of("bad_rows", "nothing_to_fix", "already_imported", "cannot_undo");

    /** A saved rejects file, with the cells that Loadbay wrote for each row. */
    private record SavedFile(Import first, String header, List<Saved> rows, List<String> texts) {}

    private final List<String> steps = new ArrayList<>();
    private final List<SavedFile> savedFiles = new ArrayList<>();
    private Random random;
    private TableModel model;
    private int lastValue = 100;

    ModelContractTest(Server server) {
        super(server);
    }

    static Stream<Server> servers() {
        String names = System.getProperty("model.servers");
        return names == null
                ? Stream.of(Server.values())
                : Stream.of(names.split(",", -1)).map(Server::valueOf);
    }

    static LongStream seeds() {
        long first = Long.getLong("model.seed", 0);
        return LongStream.range(first, first + Long.getLong("model.sequences", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theTableFollowsTheModel(long seed) {
        random = new Random(new SplittableRandom(seed * 100 + server.ordinal()).nextLong());
        model = new TableModel(seed % 2 == 0);
        json("connection", "add", "db", database.url()).ok();
        try {
            while (steps.size() < STEPS) {
                int taken = steps.size();
                tryStep();
                if (steps.size() > taken) {
                    compare();
                }
            }
        } catch (AssertionError failure) {
            throw new AssertionError(
                    server + ", seed " + seed + ", at " + steps.getLast() + "\n" + failure.getMessage()
                            + "\nThe steps:\n" + String.join("\n", steps),
                    failure);
        }
    }

    private void tryStep() {
        Optional<Import> withRejects =
                pick(model.imports, one -> !one.openRejects().isEmpty(), one -> one.isLive);
        Optional<Import> withFixes = pick(
                model.imports,
                one -> !one.openRejects().isEmpty(),
                one -> one.isLive && one.openRejects().stream().anyMatch(reject -> reject.isFixed));
        Optional<Import> any = pick(model.imports, _ -> true, one -> one.isLive);
        Optional<Import> earlier = random.nextBoolean()
                ? any
                : pick(model.imports, _ -> true, one -> one.withRetries().size() > 1);
        switch (random.nextInt(32)) {
            case 0, 1 -> importFile("append", null);
            case 2, 3 -> importFile(model.hasKey ? "upsert" : "append", null);
            case 4 -> importFile("replace", null);
            case 5, 6 -> earlier.ifPresent(superseded -> importFile("append", superseded));
            case 7, 8, 9, 10, 11 -> withRejects.filter(one -> one.isLive).ifPresent(this::fix);
            case 12, 13, 14, 15, 16, 17, 18 ->
                withFixes.ifPresent(first -> commit("commit", () -> model.retry(first), "retry", first.id));
            case 19, 20, 21 -> withRejects.ifPresent(this::save);
            case 22, 23, 24, 25, 26 ->
                pick(
                                savedFiles,
                                _ -> true,
                                file -> file.first().isLive
                                        && !file.first().openRejects().isEmpty())
                        .ifPresent(this::importSaved);
            case 27, 28, 29, 30 -> earlier.ifPresent(one -> commit("undo", () -> model.undo(one), "undo", one.id));
            default -> {
                if (!model.rows.isEmpty() && random.nextBoolean()) {
                    step("drop", "t", "-c", "db", "--yes").ok();
                    model.drop();
                }
            }
        }
    }

    /** Mostly one that is {@code usual}, since the others can only be refused. */
    private <T> Optional<T> pick(List<T> all, Predicate<T> fits, Predicate<T> usual) {
        List<T> fitting = all.stream()
                .filter(random.nextInt(10) == 0 ? fits : fits.and(usual))
                .toList();
        return fitting.isEmpty() ? Optional.empty() : Optional.of(fitting.get(random.nextInt(fitting.size())));
    }

    /** No two are the same, so a row that is loaded twice shows. */
    private String value(int badInTen) {
        return (random.nextInt(10) < badInTen ? "x" : "") + ++lastValue;
    }

    private void importFile(String mode, Import superseded) {
        List<Line> lines = IntStream.rangeClosed(2, random.nextInt(3, 8))
                .mapToObj(number -> new Line(number, 1 + random.nextInt(IDS), value(4)))
                .toList();
        String text =
                lines.stream().map(line -> line.id() + "," + line.n() + "\n").collect(joining("", "id,n\n", ""));
        String options = "-c db --table t --type n=integer --bad-rows skip --skip-footer 0 --yes --allow-shrink --mode "
                + mode + (model.hasKey ? " --key id" : "")
                + (superseded == null ? "" : " --supersede " + superseded.id);
        commit(
                "commit",
                () -> model.load(mode, lines, superseded),
                Stream.concat(Stream.of("import", file("rows.csv", text)), Stream.of(options.split(" ", -1)))
                        .toArray(String[]::new));
        steps.add(steps.removeLast() + "  " + text.replace('\n', ' '));
    }

    private void fix(Import first) {
        Reject reject = pick(first.openRejects(), _ -> true, _ -> true).orElseThrow();
        String line = Integer.toString(reject.line.number());
        if (random.nextInt(8) == 0) {
            step("fix", first.id, "--line", line, "--discard").ok();
            reject.isDiscarded = true;
        } else if (first.rejects.values().stream().anyMatch(one -> one.isDiscarded) && random.nextBoolean()) {
            step("fix", first.id, "--restore").ok();
            first.rejects.values().forEach(one -> one.isDiscarded = false);
        } else {
            if (reject.isHeld && random.nextBoolean()) {
                step("fix", first.id, "--line", line, "--accept").ok();
            } else {
                reject.line = new Line(reject.line.number(), reject.line.id(), value(1));
                step(
                                "fix",
                                first.id,
                                "--line",
                                line,
                                "--cells",
                                Json.write(List.of("" + reject.line.id(), reject.line.n())))
                        .ok();
            }
            reject.isHeld = false;
            reject.isFixed = true;
        }
    }

    private void save(Import first) {
        steps.add("rejects " + first.id + " --to csv");
        List<String> lines =
                run("rejects", first.id, "--to", "csv").ok().out().lines().toList();
        List<Saved> rows = first.openRejects().stream()
                .map(reject -> new Saved(reject.line, reject.isHeld ? reject.line : null))
                .toList();
        assertThat(lines).hasSize(1 + rows.size());
        savedFiles.add(new SavedFile(
                first, lines.getFirst(), new ArrayList<>(rows), new ArrayList<>(lines.subList(1, lines.size()))));
    }

    /** Corrects some rows, which stay so for the file's next round. */
    private void importSaved(SavedFile file) {
        for (int i = 0; i < file.rows().size(); i++) {
            Line old = file.rows().get(i).line();
            if (random.nextBoolean()) {
                Line edited = new Line(old.number(), old.id(), value(1));
                file.rows().set(i, new Saved(edited, file.rows().get(i).held()));
                file.texts().set(i, file.texts().get(i).replace("," + old.n() + ",", "," + edited.n() + ","));
            }
        }
        boolean skips = random.nextInt(4) > 0;
        String path = file("rejects.csv", file.header() + "\n" + String.join("\n", file.texts()) + "\n");
        commit(
                "commit",
                () -> model.importSaved(file.first(), file.rows(), skips),
                "import",
                path,
                "--bad-rows",
                skips ? "skip" : "stop");
        steps.add(steps.removeLast() + "  " + file.first().id + " "
                + file.rows().stream().map(Saved::line).toList());
    }

    /** Runs a command that changes the table if the model allows it. Now and then it is killed just before or after {@code method}. */
    private void commit(String method, BooleanSupplier expected, String... command) {
        int imports = model.imports.size();
        boolean isAllowed = expected.getAsBoolean();
        if (isAllowed && random.nextInt(8) == 0) {
            Interception.kill(this, method, false, () -> step(command));
            steps.add(steps.removeLast() + ", killed before it committed");
        }
        if (isAllowed && random.nextInt(6) == 0) {
            Interception.kill(this, method, true, () -> step(command));
            steps.add(steps.removeLast() + ", killed");
        } else {
            Run run = step(command);
            assertThat(run.code()).as(run.err()).isIn(isAllowed ? Set.of("") : REFUSALS);
        }
        if (model.imports.size() > imports) {
            model.imports.getLast().id = json("history").ok().id();
            steps.add(steps.removeLast() + " → " + model.imports.getLast().id);
        }
    }

    private Run step(String... command) {
        steps.add(String.join(" ", command).replace(folder + "/", ""));
        return json(command);
    }

    private void compare() {
        assertThat(stored())
                .containsExactlyInAnyOrderElementsOf(model.rows.stream()
                        .map(row -> row.id() + "|" + row.n() + "|" + row.owner().id)
                        .toList());
        for (Import first :
                model.imports.stream().filter(one -> !one.rejects.isEmpty()).toList()) {
            assertThat(json("rejects", first.id).ok().lines().stream()
                            .map(reject -> reject.get("line") + " "
                                    + reject.at("/cells/1").asString() + " " + reject.get("held")))
                    .as("the rejects of " + first.id)
                    .containsExactlyElementsOf(first.openRejects().stream()
                            .map(reject -> reject.line.number() + " " + reject.line.n() + " " + reject.isHeld)
                            .toList());
        }
    }

    /** Spark would take seconds for each look at an Iceberg table, so Loadbay reads those. */
    private List<String> stored() {
        if (server != Server.ICEBERG) {
            return model.rows.isEmpty() && !database.tables().contains("t") ? List.of() : select("id, n, _import_id");
        }
        return model.rows.isEmpty() && tables("-c", "db").isEmpty()
                ? List.of()
                : run("export", "t", "-c", "db", "--to", "ndjson").ok().lines().stream()
                        .map(row -> row.get("id") + "|" + row.get("n") + "|"
                                + row.get("_import_id").asString())
                        .toList();
    }
}
