package dev.loadbay.destinations.mysql;

import dev.loadbay.core.Job;
import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.table.Storage;
import dev.loadbay.destinations.ServerConnector;
import dev.loadbay.destinations.ServerUrl;
import dev.loadbay.destinations.SqlDestination;
import dev.loadbay.destinations.WatchedSockets;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.Driver;

/** A database on a MySQL or MariaDB server. Which of the two it is, the server says. */
public record MySqlConnector(ServerUrl url) implements ServerConnector {
    public static MySqlConnector of(String url, @Nullable String password) {
        return new MySqlConnector(
                ServerUrl.parse(url, url.regionMatches(true, 0, "mysql", 0, 5) ? "mysql" : "mariadb", 3306, password));
    }

    @Override
    public Storage storage() {
        return new MySqlTypes(url.scheme().equals("mariadb")).storage(null);
    }

    @Override
    public Destination open(Destination.Access access, Duration patience, Job job) {
        Sql sql = WatchedSockets.of(job, () -> connect(url.tls()));
        return SqlDestination.over(
                sql::close,
                () -> new MySqlDatabase(
                        sql, url.database(), url.options().getOrDefault("schema", url.database()), patience),
                patience,
                job);
    }

    private Sql connect(ServerUrl.Tls tls) {
        Properties settings = login();
        settings.setProperty("database", url.database());
        settings.setProperty(
                "sslMode", tls == ServerUrl.Tls.PREFER || tls == ServerUrl.Tls.REQUIRE ? "trust" : Words.of(tls));
        url.certificate().ifPresent(file -> settings.setProperty("serverSslCert", file));
        // Without TLS, MySQL's default login sends the password under a key that the server gives.
        settings.setProperty("allowPublicKeyRetrieval", "true");
        // The driver sends only the stream that a LOAD DATA statement of ours has been given.
        settings.setProperty("allowLocalInfile", "true");
        settings.setProperty("tinyInt1isBit", "false");
        settings.setProperty("yearIsDateType", "false");
        settings.setProperty("connectTimeout", "10000");
        // Its log would otherwise go to standard error.
        System.setProperty("mariadb.logging.disable", "true");
        try {
            return new Sql(Driver.connect(
                    Configuration.parse("jdbc:mariadb://" + url.host() + ":" + url.port() + "/", settings)));
        } catch (SQLException failure) {
            if (tls == ServerUrl.Tls.PREFER
                    && String.valueOf(failure.getMessage()).contains("ssl not enabled")) {
                return connect(ServerUrl.Tls.DISABLE);
            }
            throw url.unreachable(failure);
        }
    }
}
