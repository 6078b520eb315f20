package dev.loadbay.workspace.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerClient;
import com.github.kagkarlsson.scheduler.SchedulerName;
import com.github.kagkarlsson.scheduler.jdbc.DefaultJdbcCustomization;
import com.github.kagkarlsson.scheduler.serializer.Serializer;
import com.github.kagkarlsson.scheduler.task.Task;
import dev.loadbay.core.Json;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks when they are due, each on one of the servers that share the state. A task whose server has missed its
 * heartbeats is taken over by another, so it must be safe to run again. Its data is stored as JSON.
 */
public final class Timetable implements AutoCloseable {
    private static final Duration POLL = Duration.ofSeconds(1);
    private static final Duration HEARTBEAT = Duration.ofSeconds(2);
    private static final int MISSED_HEARTBEATS = 5;
    private static final int THREADS = 8;
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(16);

    private final Scheduler scheduler;

    Timetable(DataSource state, List<Task<?>> tasks) {
        scheduler = Scheduler.create(state, tasks)
                .schedulerName(new SchedulerName.Fixed(UUID.randomUUID().toString()))
                .jdbcCustomization(new CommonSql())
                .serializer(new JsonData())
                .pollingInterval(POLL)
                .heartbeatInterval(HEARTBEAT)
                .missedHeartbeatsLimit(MISSED_HEARTBEATS)
                .threads(THREADS)
                .enableImmediateExecution()
                .shutdownMaxWait(TIME_TO_STOP)
                .build();
    }

    void start() {
        scheduler.start();
    }

    /** Adds, moves and cancels the runs of tasks. */
    public SchedulerClient client() {
        return scheduler;
    }

    @Override
    public void close() {
        scheduler.stop();
    }

    private static final class JsonData implements Serializer {
        @Override
        public byte @Nullable [] serialize(@Nullable Object data) {
            return data == null ? null : Json.write(data).getBytes(UTF_8);
        }

        @Override
        public <T> @Nullable T deserialize(Class<T> type, byte @Nullable [] json) {
            return json == null ? null : Json.read(new String(json, UTF_8), type);
        }
    }

    /** Keeps to what SQLite and PostgreSQL share: times as milliseconds, and data as text. */
    private static final class CommonSql extends DefaultJdbcCustomization {
        CommonSql() {
            super(true);
        }

        @Override
        public void setInstant(PreparedStatement statement, int index, @Nullable Instant time) throws SQLException {
            statement.setObject(index, time == null ? null : time.toEpochMilli(), Types.BIGINT);
        }

        @Override
        public @Nullable Instant getInstant(ResultSet row, String column) throws SQLException {
            long millis = row.getLong(column);
            return row.wasNull() ? null : Instant.ofEpochMilli(millis);
        }

        @Override
        public void setTaskData(PreparedStatement statement, int index, byte @Nullable [] json) throws SQLException {
            statement.setString(index, json == null ? null : new String(json, UTF_8));
        }

        @Override
        public byte @Nullable [] getTaskData(ResultSet row, String column) throws SQLException {
            String json = row.getString(column);
            return json == null ? null : json.getBytes(UTF_8);
        }

        @Override
        public String getQueryLimitPart(int limit) {
            return " LIMIT " + limit;
        }
    }
}
