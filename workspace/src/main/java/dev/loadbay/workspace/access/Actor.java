package dev.loadbay.workspace.access;

/**
 * Whoever is asking.
 *
 * @param account its id; empty for the owner
 */
public record Actor(String account, String name, boolean admin) {
    /** Someone who has not signed in, and may do nothing. */
    public static final Actor STRANGER = new Actor("-", "", false);

    /** What an inbox's name starts with in the history. */
    public static final String INBOX = "inbox ";

    /** Whoever runs a command on the home's machine, or holds the link of a server that has no accounts. */
    public static Actor owner() {
        return new Actor("", System.getProperty("user.name"), true);
    }

    public static Actor inbox(String name) {
        return new Actor("", INBOX + name, true);
    }

    public boolean isInbox() {
        return account.isEmpty() && name.startsWith(INBOX);
    }
}
