package dev.loadbay.destinations.postgres;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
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
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGProperty;
import org.postgresql.ds.PGSimpleDataSource;

/** A database on a PostgreSQL server. */
public record PostgresConnector(ServerUrl url) implements ServerConnector {
    public static PostgresConnector of(String url, @Nullable String password) {
        return new PostgresConnector(ServerUrl.parse(url, "postgresql", 5432, password));
    }

    @Override
    public Storage storage() {
        return PostgresTypes.STORAGE;
    }

    private String driversUrl() {
        return "jdbc:postgresql://" + url.host() + ":" + url.port() + "/" + ServerUrl.encoded(url.database());
    }

    private Sql connect() {
        try {
            return new Sql(requireNonNull(new Driver().connect(driversUrl(), settings())));
        } catch (SQLException failure) {
            throw url.unreachable(failure);
        }
    }

    /** Plain connections, for a pool. One is tried first, so that a failure is told in plain words. */
    public DataSource dataSource() {
        try (Sql sql = connect()) {
            if (Session.isPooled(sql) && sharesServerConnections(sql)) {
                throw new Refusal(
                        Code.CONNECTION,
                        "The state's URL leads through a pooler in transaction mode, whose other clients would get Loadbay's settings. Connect to PostgreSQL directly, or through a pooler in session mode.");
            }
        }
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(driversUrl());
        settings()
                .forEach((name, value) ->
                        source.setProperty(requireNonNull(PGProperty.forName(name.toString())), value.toString()));
        return source;
    }

    /** In session mode, each of two clients stays with a server process of its own. */
    private boolean sharesServerConnections(Sql sql) {
        long own = Session.serverProcess(sql);
        try (Sql other = connect()) {
            long others = Session.serverProcess(other);
            return others == own || Session.serverProcess(sql) != own || Session.serverProcess(other) != others;
        }
    }

    private Properties settings() {
        Properties settings = login();
        settings.setProperty("sslmode", Words.of(url.tls()));
        url.certificate().ifPresent(file -> settings.setProperty("sslrootcert", file));
        settings.setProperty("channelBinding", url.channelBinding());
        settings.setProperty("socketFactory", ZonelessStartup.PlainSockets.class.getName());
        settings.setProperty("sslfactory", ZonelessStartup.TlsSockets.class.getName());

        settings.setProperty("ApplicationName", "loadbay");
        settings.setProperty("assumeMinServerVersion", "12");
        settings.setProperty("gssEncMode", "disable");
        settings.setProperty("binaryTransfer", "false");
        settings.setProperty("tcpKeepAlive", "true");
        settings.setProperty("connectTimeout", "10");
        settings.setProperty("loginTimeout", "30");
        return settings;
    }

    @Override
    public Destination open(Destination.Access access, Duration patience, Job job) {
        Sql sql = WatchedSockets.of(job, this::connect);
        return SqlDestination.over(
                sql::close, () -> new PostgresDatabase(sql, url.options().get("schema"), patience), patience, job);
    }
}
