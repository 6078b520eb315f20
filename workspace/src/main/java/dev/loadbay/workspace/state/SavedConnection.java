package dev.loadbay.workspace.state;

import org.jspecify.annotations.Nullable;

/**
 * A connection that has a name. Its JSON form is stored, so components are added but never renamed or removed.
 *
 * @param url without a password
 * @param passwordVariable the environment variable that holds its password, if that is where it is
 */
public record SavedConnection(
        String name,
        String url,
        @Nullable String sealedPassword,
        @Nullable String passwordVariable,
        boolean production,
        boolean locked) {

    /** {@code password} says where it is, and never what: saved, none or the variable. */
    public record ListedConnection(
            String name, String url, String password, boolean production, boolean locked, String version) {}

    public String version() {
        return Version.of(this);
    }

    public ListedConnection listed() {
        String password = sealedPassword != null ? "saved" : passwordVariable == null ? "none" : "$" + passwordVariable;
        return new ListedConnection(name, url, password, production, locked, version());
    }
}
