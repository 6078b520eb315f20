package dev.loadbay.core.plan;

import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.table.Storage;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableMemory;
import dev.loadbay.core.table.TableName;
import org.jspecify.annotations.Nullable;

/**
 * Where an import goes.
 *
 * @param table null if the table does not exist yet
 * @param isFile whether the rows go to a file, which has no provenance and no rules
 */
public record Target(TableName name, @Nullable Table table, Storage storage, boolean isFile) {
    /** A file, or nowhere. */
    public static final Target FILE = new Target(new TableName("", ""), null, Storage.FILE, true);

    /** What Loadbay remembers of the table, or what it will of a new one. */
    public TableMemory memory(Options options) {
        return table == null ? TableMemory.blank(true, !isFile && !options.has(Option.NO_PROVENANCE)) : table.memory();
    }

    /** The user's choices, laid over a recipe that they gave, laid over the table's. */
    public Options withRecipe(Options chosen) {
        Options recipe = memory(chosen).recipe();
        if (chosen.has(Option.FORGET_RECIPE)) {
            recipe = recipe.only(option -> option.group() == Option.Group.RULES);
        }
        recipe = chosen.find(Option.RECIPE).orElse(Options.NONE).over(recipe);
        boolean wantsAll = chosen.find(Option.NEW_COLUMNS).orElse(null) == Policies.NewColumns.ADD;
        return chosen.without(Option.RECIPE).over(wantsAll ? recipe.without(Option.SKIP_COLUMN) : recipe);
    }
}
