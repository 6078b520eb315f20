package dev.loadbay.app.cli;

import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import java.time.Duration;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarConsumer;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Shows a job on standard error: its notices always, and on a terminal a bar once it has run for a moment. */
final class Progress implements Job.Listener {
    private static final Duration QUIET_TIME = Duration.ofMillis(300);
    private static final int STEPS = 1000;

    private final Terminal terminal;
    private final String label;
    private final long startedAt = System.nanoTime();
    private @Nullable ProgressBar bar;

    Progress(Terminal terminal, String label) {
        this.terminal = terminal;
        this.label = label;
    }

    @Override
    public synchronized void progress(double fraction) {
        if (bar == null && terminal.errIsTerminal() && System.nanoTime() - startedAt > QUIET_TIME.toNanos()) {
            bar = new ProgressBarBuilder()
                    .setTaskName(Words.shortened(label, 24))
                    .setInitialMax(STEPS)
                    .setUnit("%", STEPS / 100)
                    .setStyle(ProgressBarStyle.UNICODE_BLOCK)
                    .setUpdateIntervalMillis(100)
                    .setConsumer(new Line())
                    .build();
        }
        if (bar != null) {
            bar.stepTo((long) (fraction * STEPS));
        }
    }

    @Override
    public void notice(String sentence) {
        clear();
        terminal.tell(sentence);
    }

    @Override
    public void failed(Refusal refusal) {
        if (terminal.environment().containsKey("LOADBAY_DEBUG")) {
            refusal.printStackTrace(terminal.err());
        }
    }

    synchronized void clear() {
        if (bar != null) {
            bar.close();
            bar = null;
        }
    }

    /** Draws over one line, and leaves it blank at the end. */
    private final class Line implements ProgressBarConsumer {
        // Asking the terminal is slow, so it is asked once.
        private final int width = new ConsoleProgressBarConsumer(terminal.err()).getMaxRenderedLength();
        private boolean closed;

        @Override
        public int getMaxRenderedLength() {
            return width;
        }

        @Override
        public synchronized void accept(String rendered) {
            terminal.err().print(closed ? "" : "\r" + rendered.replaceFirst(" +\\d+/100%", ""));
        }

        @Override
        public synchronized void close() {
            closed = true;
            terminal.err().print("\r" + " ".repeat(width) + "\r");
        }
    }
}
