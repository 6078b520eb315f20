package dev.loadbay.workspace.inboxes;

import com.github.kagkarlsson.scheduler.task.schedule.CronSchedule;
import com.github.kagkarlsson.scheduler.task.schedule.CronStyle;
import dev.loadbay.core.option.Parsers;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;
import org.jspecify.annotations.Nullable;

/**
 * A watched folder, and where its files go. Its JSON form is stored, so components are added but never renamed or removed.
 *
 * @param source a local path, {@code sftp://USER@HOST/PATH} or {@code s3://BUCKET/FOLDER}
 * @param pattern wildcards, with commas between
 * @param quiet how long a file must have been unchanged
 * @param options the choices for each import, the table among them
 * @param sealedLogin a {@link Login}, which opens only for this source
 */
public record Inbox(
        String id,
        String name,
        String source,
        String pattern,
        String schedule,
        String quiet,
        String connection,
        Map<String, List<String>> options,
        @Nullable String sealedLogin) {
    /** Hidden files, Office's and others' locks, and the names under which programs download and copy. */
    private static final Pattern UNFINISHED = Pattern.compile(
            "(?is)[.~].*|.*(~|\\.(tmp|temp|part|partial|filepart|crdownload|download|opdownload|uploading|swp|lock|lck|_copying_))|thumbs\\.db|desktop\\.ini|_success");

    /** What lets Loadbay into the source. For S3, {@code password} is the secret of the access key. */
    record Login(
            @Nullable String password,
            @Nullable String privateKey,
            @Nullable String hostKey,
            @Nullable String endpoint,
            @Nullable String region,
            @Nullable String accessKey) {
        static final Login NONE = new Login(null, null, null, null, null, null);

        @Override
        public String toString() {
            return "a login";
        }
    }

    Inbox with(Map<String, List<String>> otherOptions) {
        return new Inbox(id, name, source, pattern, schedule, quiet, connection, otherOptions, sealedLogin);
    }

    boolean wants(String fileName) {
        return !UNFINISHED.matcher(fileName).matches()
                && Stream.of(pattern.split(",", -1))
                        .anyMatch(one -> FilenameUtils.wildcardMatch(fileName, one.strip(), IOCase.INSENSITIVE));
    }

    Duration quietTime() {
        return Parsers.parse("quiet", quiet, Parsers::duration);
    }

    /** When the first round is due. */
    Instant firstRound(Instant now) {
        Instant next = roundAfter(now);
        return isCron() ? next : now;
    }

    Instant roundAfter(Instant time) {
        return Parsers.parse("schedule", schedule, _ -> {
            try {
                return isCron()
                        ? byCron(time)
                        : time.plusSeconds(
                                Math.max(1, Parsers.duration(schedule).toSeconds()));
            } catch (IllegalArgumentException | DateTimeException wrong) {
                throw new IllegalArgumentException(
                        "use a time such as 30s, 5m or 2h, or five cron fields and perhaps a zone, such as 0 6 * * 1-5 Europe/Rome",
                        wrong);
            }
        });
    }

    private boolean isCron() {
        return schedule.contains(" ");
    }

    private Instant byCron(Instant time) {
        boolean hasZone = schedule.split(" +", -1).length == 6;
        int end = hasZone ? schedule.lastIndexOf(' ') : schedule.length();
        Instant next = new CronSchedule(
                        schedule.substring(0, end).strip(),
                        hasZone ? ZoneId.of(schedule.substring(end + 1)) : ZoneOffset.UTC,
                        CronStyle.UNIX)
                .getInitialExecutionTime(time);
        if (next.isAfter(time.plus(Duration.ofDays(10 * 365)))) {
            throw new IllegalArgumentException("That day never comes");
        }
        return next;
    }
}
