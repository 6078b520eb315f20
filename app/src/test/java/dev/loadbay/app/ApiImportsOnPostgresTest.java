package dev.loadbay.app;

/** The same imports, with the state in PostgreSQL. */
class ApiImportsOnPostgresTest extends ApiImportsTest {
    @Override
    boolean sharesState() {
        return true;
    }
}
