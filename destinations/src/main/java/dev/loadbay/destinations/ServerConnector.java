package dev.loadbay.destinations;

import dev.loadbay.core.load.Destination;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** A database on a server, which is always there to be opened. */
public interface ServerConnector extends Destination.Connector {
    ServerUrl url();

    @Override
    default String address() {
        return url().toString();
    }

    @Override
    default @Nullable String password() {
        return url().password();
    }

    @Override
    default boolean exists() {
        return true;
    }

    /** The driver's settings for the user, under the names that all drivers share. */
    default Properties login() {
        Properties settings = new Properties();
        settings.setProperty("user", url().user());
        settings.setProperty("socketFactory", WatchedSockets.class.getName());
        Optional.ofNullable(password()).ifPresent(password -> settings.setProperty("password", password));
        return settings;
    }
}
