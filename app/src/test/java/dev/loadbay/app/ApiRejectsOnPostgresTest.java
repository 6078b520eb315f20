package dev.loadbay.app;

/** The same, with the state in PostgreSQL. */
class ApiRejectsOnPostgresTest extends ApiRejectsTest {
    @Override
    boolean sharesState() {
        return true;
    }
}
