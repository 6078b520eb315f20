package dev.loadbay.core.table;

import dev.loadbay.core.option.DateOrder;
import dev.loadbay.core.option.DecimalMark;
import dev.loadbay.core.option.Options;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What Loadbay remembers of a table. It is stored in the table's own database, so its JSON form must stay readable.
 *
 * @param created whether Loadbay created the table, and so may alter it unasked
 * @param provenance whether Loadbay fills the table's {@link Provenance} columns
 * @param headers by column, the header that last filled it
 * @param units by number column, the sign that its values had; the empty string for none
 * @param dateOrder the order of the last file's dates, which the next file's own evidence beats
 * @param decimalMark likewise
 * @param delimiter the separator of the last file whose numbers had marks, which is empty if it had none
 * @param recipe the choices that later files inherit, table rules included
 * @param strictHeaders the headers that later files must have, if that rule is set
 */
public record TableMemory(
        boolean created,
        boolean provenance,
        Map<String, String> headers,
        Map<String, String> units,
        @Nullable DateOrder dateOrder,
        @Nullable DecimalMark decimalMark,
        @Nullable String delimiter,
        Options recipe,
        @Nullable List<String> strictHeaders) {

    /** The memory of a table that Loadbay has never loaded. */
    public static final TableMemory NONE = blank(false, false);

    public static TableMemory blank(boolean created, boolean provenance) {
        return new TableMemory(created, provenance, Map.of(), Map.of(), null, null, null, Options.NONE, null);
    }
}
