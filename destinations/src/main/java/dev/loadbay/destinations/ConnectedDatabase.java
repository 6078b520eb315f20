package dev.loadbay.destinations;

import dev.loadbay.core.Sql;
import dev.loadbay.core.table.Storage;

/** Holds the parts that every {@link Database} has. */
public abstract class ConnectedDatabase<C extends Catalog> implements Database {
    protected final Sql sql;
    protected final C catalog;
    private final Storage storage;

    protected ConnectedDatabase(Sql sql, C catalog, Storage storage) {
        this.sql = sql;
        this.catalog = catalog;
        this.storage = storage;
    }

    @Override
    public final Sql sql() {
        return sql;
    }

    @Override
    public final Catalog catalog() {
        return catalog;
    }

    @Override
    public final Storage storage() {
        return storage;
    }
}
