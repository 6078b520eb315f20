package dev.loadbay.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.Job;
import dev.loadbay.core.Question;
import dev.loadbay.core.Words;
import java.io.ByteArrayOutputStream;
import java.io.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The world of one command: its streams, its environment, whether the user has pressed Ctrl-C, and the job at hand. */
public record Terminal(
        InputStream in,
        PrintStream out,
        PrintStream err,
        boolean inIsTerminal,
        boolean errIsTerminal,
        Map<String, String> environment,
        BooleanSupplier cancelled,
        AtomicReference<@Nullable Job> running) {

    public Terminal(
            InputStream in,
            PrintStream out,
            PrintStream err,
            boolean inIsTerminal,
            boolean errIsTerminal,
            Map<String, String> environment,
            BooleanSupplier cancelled) {
        this(in, out, err, inIsTerminal, errIsTerminal, environment, cancelled, new AtomicReference<>());
    }

    boolean canAsk() {
        return inIsTerminal && errIsTerminal;
    }

    /** Writes to standard error, after whatever standard output has been given. */
    void tell(String text) {
        out.flush();
        text.lines().map(Words::printable).forEach(err::println);
    }

    /** Asks the user to pick one of the answers. Empty if they decline. */
    Optional<Question.Answer> ask(String text, List<Question.Answer> answers) {
        running.set(null);
        tell(text);
        for (int i = 0; i < answers.size(); i++) {
            tell("  " + (i + 1) + ") " + answers.get(i).meaning() + "  ("
                    + answers.get(i).asArgument() + ")");
        }
        while (true) {
            err.print("Type a number, or press Enter to stop: ");
            String reply = readLine().strip();
            if (reply.isEmpty()) {
                return Optional.empty();
            }
            if (reply.matches("[1-9]\\d?") && Integer.parseInt(reply) <= answers.size()) {
                return Optional.of(answers.get(Integer.parseInt(reply) - 1));
            }
        }
    }

    /** Reads a line, which a terminal does not show as it is typed. */
    String readSecret(String prompt) {
        Console console = inIsTerminal ? System.console() : null;
        char[] typed = console == null ? null : console.readPassword("%s", prompt);
        return typed == null ? readLine().replaceFirst("\r$", "") : new String(typed);
    }

    private String readLine() {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        try {
            for (int next; (next = in.read()) >= 0 && next != '\n'; ) {
                line.write(next);
            }
        } catch (IOException _) {
            return "";
        }
        return line.toString(UTF_8);
    }
}
