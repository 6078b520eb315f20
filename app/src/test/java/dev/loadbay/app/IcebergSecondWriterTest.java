package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.iceberg.catalog.TableIdentifier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What another program commits during an operation survives, or the operation is refused. Writers meet only in the
 * catalog, so the program commits before each of Loadbay's requests to it in turn, once Loadbay has read the table.
 */
class IcebergSecondWriterTest extends IcebergTest {
    private static final TableIdentifier TABLE = TableIdentifier.of("uploads", "t");

    /** Each has the rows that it starts from, and those that it leaves when it is alone. */
    enum Operation {
        APPEND("1,a 2,b", "1,a 2,b 3,c"),
        UPSERT("1,a 2,b", "1,new 2,b"),
        REPLACE("1,a 2,b", "3,c"),
        SUPERSEDE("1,a 2,b", "3,c"),
        UNDO_OF_UPSERT("1,new 2,b", "1,a 2,b"),
        UNDO_OF_COLUMN("1,a 2,b", "1,a"),
        UNDO_OF_TABLE("1,a 2,b", ""),
        DROP("1,a 2,b", "");

        final String before;
        final String after;

        Operation(String before, String after) {
            this.before = before;
            this.after = after;
        }
    }

    /** It inserts the row 9, or changes the row 2. */
    enum Write {
        INSERT,
        UPDATE,
        DELETE;

        List<String> appliedTo(String rows) {
            List<String> result = new ArrayList<>(List.of(rows.split(" ", -1)));
            result.removeIf(row -> row.isEmpty() || (this != INSERT && row.startsWith("2,")));
            if (this != DELETE) {
                result.add(this == INSERT ? "9,app" : "2,app");
            }
            return result;
        }
    }

    private MockCatalog catalog;

    @BeforeEach
    void startCatalog() throws IOException {
        catalog = new MockCatalog();
        lake = catalog.lake();
        environment.put("LOADBAY_PASSWORD", "pass");
    }

    @AfterEach
    void stopCatalog() throws IOException {
        catalog.close();
    }

    static Stream<Arguments> cases() {
        return Stream.of(Operation.values())
                .flatMap(operation -> Stream.of(Write.values()).map(write -> Arguments.of(operation, write)));
    }

    private Supplier<Run> prepare(Operation operation) {
        String rows = operation == Operation.UNDO_OF_COLUMN ? "id,name\n1,a\n" : "id,name\n1,a\n2,b\n";
        String first = load(rows, "--no-provenance").ok().id();
        Supplier<Run> upsert = () -> load("id,name\n1,new\n", "--mode", "upsert", "--key", "id");
        return switch (operation) {
            case APPEND -> () -> load("id,name\n3,c\n");
            case UPSERT -> upsert;
            case REPLACE -> () -> load("id,name\n3,c\n", "--mode", "replace", "--yes");
            case SUPERSEDE -> () -> load("id,name\n3,c\n", "--supersede", first);
            case UNDO_OF_UPSERT -> undoing(upsert.get().ok().id());
            case UNDO_OF_COLUMN -> undoing(load("id,name,extra\n2,b,x\n").ok().id());
            case UNDO_OF_TABLE -> undoing(first);
            case DROP -> () -> on("drop", "t", "--yes");
        };
    }

    private Supplier<Run> undoing(String id) {
        return () -> on("undo", id);
    }

    private IcebergApplication application() {
        return new IcebergApplication(catalog.tables.loadTable(TABLE), folder);
    }

    private void commit(Write write) {
        IcebergApplication application = application();
        (switch (write) {
                    case INSERT -> application.insert("9::BIGINT, 'app'", "id", "name");
                    case UPDATE -> application.delete(2).insert("2::BIGINT, 'app'", "id", "name");
                    case DELETE -> application.delete(2);
                })
                .commit();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void whatIsCommittedMeanwhileSurvives(Operation operation, Write write) {
        int tried = 0;
        while (holdsAt(tried + 1, operation, write)) {
            tried++;
            catalog.tables.dropTable(TABLE);
        }
        assertThat(tried).isPositive();
    }

    /** False if the operation makes fewer requests while the table can be written to. */
    private boolean holdsAt(int point, Operation operation, Write write) {
        Supplier<Run> work = prepare(operation);
        AtomicBoolean hasRead = new AtomicBoolean();
        AtomicInteger passed = new AtomicInteger();
        catalog.beforeRequest = request -> {
            if (!request.contains(" /v1/") || !catalog.tables.tableExists(TABLE)) {
                return;
            }
            if (hasRead.get() && passed.incrementAndGet() == point) {
                commit(write);
            }
            hasRead.compareAndSet(false, request.matches("GET .*/tables/t"));
        };
        Run run = work.get();
        catalog.beforeRequest = _ -> {};
        if (passed.get() < point) {
            run.ok();
            return false;
        }
        if (run.status() != 0) {
            assertThat(run.code()).as(run.err()).isIn("table_changed", "interrupted", "cannot_undo");
        }
        assertThat(exported().stream().map(row -> row.replaceFirst("^(\\w+,\\w+).*", "$1")))
                .as("at request %d: %s", point, run.err())
                .containsExactlyInAnyOrderElementsOf(
                        write.appliedTo(run.status() == 0 ? operation.after : operation.before));
        return true;
    }

    @Test
    void aReplaceSparesATableThatAnotherWriterHasJustCreated() {
        load("id,name\n1,a\n", "--table", "other", "--no-provenance").ok();
        catalog.beforeRequest = request -> {
            if (request.matches("POST .*/tables/t")) {
                catalog.beforeRequest = _ -> {};
                catalog.tables.renameTable(TableIdentifier.of("uploads", "other"), TABLE);
            }
        };
        load("id,name\n3,c\n", "--mode", "replace", "--yes").refused("table_changed", "Another writer");
        assertThat(exported()).containsExactly("1,a");
    }

    @Test
    void undoLeavesColumnsThatAWriteUnderWayMayFill() {
        load("id,n\n1,1\n", "--no-provenance").ok();
        Run run = load("id,n,extra\n2,2.5,x\n").ok();
        application().insert("8::BIGINT", "id").commit();
        IcebergApplication underWay = application().insert("9::BIGINT, 0.5::DECIMAL(20,1), 'app'", "id", "n", "extra");
        on("undo", run.id()).ok();
        underWay.commit();
        assertThat(exported()).containsExactlyInAnyOrder("1,1.0,", "8,,", "9,0.5,app");
    }

    @Test
    void aColumnThatOthersFillIsNotSwappedForAWiderOne() {
        load("id,n\n1,1\n", "--no-provenance").ok();
        application().insert("8::BIGINT, 8::BIGINT", "id", "n").commit();
        IcebergApplication underWay = application().insert("9::BIGINT, 9::BIGINT", "id", "n");
        load("id,n\n2,2.5\n").refused("type_change", "Other programs write", "--type-change new-column");
        load("id,n\n2,2.5\n", "--type-change", "new-column").ok();
        underWay.commit();
        assertThat(exported()).containsExactlyInAnyOrder("1,1,", "8,8,", "2,,2.5", "9,9,");
    }
}
