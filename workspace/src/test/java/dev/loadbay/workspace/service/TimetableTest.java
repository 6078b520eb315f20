package dev.loadbay.workspace.service;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import dev.loadbay.core.Sql;
import dev.loadbay.workspace.state.StateStore;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimetableTest {
    record Note(String text) {}

    @Test
    void runsWhatIsDueAndTakesOverFromADeadServer(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("state.sqlite");
        BlockingQueue<String> ran = new LinkedBlockingQueue<>();
        OneTimeTask<Note> task = Tasks.oneTime("note", Note.class)
                .execute((run, context) -> ran.add(run.getData().text()));
        try (Sql state = StateStore.open(file);
                Timetable timetable = new Timetable(StateStore.dataSource(file), List.of(task))) {
            timetable.client().scheduleIfNotExists(task.instance("1", new Note("left over")), Instant.now());
            state.execute("UPDATE scheduled_tasks SET picked = TRUE, picked_by = 'dead', last_heartbeat = 0");
            timetable.start();
            timetable.client().scheduleIfNotExists(task.instance("2", new Note("née")), Instant.now());

            assertThat(List.of(ran.poll(20, TimeUnit.SECONDS), ran.poll(20, TimeUnit.SECONDS)))
                    .containsExactlyInAnyOrder("née", "left over");
        }
    }
}
