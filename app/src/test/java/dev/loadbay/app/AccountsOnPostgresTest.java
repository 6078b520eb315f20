package dev.loadbay.app;

/** The same accounts, with the state in PostgreSQL. */
class AccountsOnPostgresTest extends AccountsTest {
    @Override
    boolean sharesState() {
        return true;
    }
}
