package dev.loadbay.destinations;

import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.LedgerEntry;
import dev.loadbay.core.plan.TableRules;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import java.util.List;

/** Takes several imports of one table back. Their rows go in one transaction, and their columns follow. */
final class UndoSeries {
    private final Database database;
    private final Ledger ledger;
    private final Definitions definitions;
    private final List<String> ids;
    private long restored;

    /** {@code ids} are newest first. */
    UndoSeries(Database database, Ledger ledger, List<String> ids) {
        this.database = database;
        this.ledger = ledger;
        this.ids = ids;
        definitions = new Definitions(database, ledger);
    }

    Destination.Undone run() {
        LedgerEntry newest = live(ids.getFirst());
        Table table = new Tables(database, ledger)
                .describe(newest.table())
                .orElseThrow(() -> Undo.refusal(newest.id(), "its table has been dropped"));
        TableRules.checkMayRemoveRows(table, "undo");
        List<String> added = ids.stream()
                .flatMap(id -> ledger.undoData(found(id).id()).addedColumns().stream())
                .toList();
        Undo first = new Undo(database, ledger, newest, table);
        if (first.isWholeTable()) {
            definitions.attemptAlone(table.name(), first::dropIfWholeTable);
        }
        if (found(newest.id()).state() == LedgerEntry.State.LIVE) {
            definitions.inTransaction(() ->
                    ids.forEach(id -> restored += new Undo(database, ledger, live(id), table).takeRowsBack()));
        }
        try {
            definitions.tidy(table.name());
        } catch (Refusal _) {
            // The undo stands. What is left is taken back by whoever takes the table's turn next.
        }
        List<String> left = database.catalog().columns(table.name()).stream()
                .map(TableColumn::name)
                .toList();
        return new Destination.Undone(
                ids.stream().mapToLong(id -> found(id).rows().inserted()).sum(),
                restored,
                left.isEmpty(),
                added.stream().filter(column -> !left.contains(column)).toList());
    }

    private LedgerEntry found(String id) {
        return ledger.find(id).orElseThrow(() -> Undo.refusal(id, "the database has no record of it"));
    }

    private LedgerEntry live(String id) {
        LedgerEntry entry = found(id);
        database.catalog().publicationOfRecords().ifPresent(publication -> {
            throw Undo.refusal(
                    id,
                    "the publication " + publication
                            + " would send the changes of Loadbay's ledger to its subscribers");
        });
        return switch (entry.state()) {
            case LIVE -> entry;
            case DROPPED -> throw Undo.refusal(id, "its table has been dropped");
            case UNDONE -> throw Undo.refusal(id, "it has been undone already");
            case REPLACED ->
                throw Undo.refusal(
                        id, "import " + ledger.replacedBy(id) + " has replaced its rows. Undo that one first");
        };
    }
}
