package dev.loadbay.app.cli;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.workspace.inboxes.Inboxes;
import dev.loadbay.workspace.inboxes.NewInbox;
import dev.loadbay.workspace.inboxes.RoundReport;
import dev.loadbay.workspace.service.ServerLimits;
import dev.loadbay.workspace.state.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The commands that keep and run inboxes. */
final class InboxCommands {
    private static final Command.Switch CONNECTION = new Command.Switch(
            "connection", "c", "CONNECTION", "A saved connection's name. Default: the built-in warehouse.");
    private static final Command.Switch PATTERN = new Command.Switch(
            "pattern", null, "NAMES", "Which files, with * and ?, and commas between several. Default: all.");
    private static final Command.Switch SCHEDULE = new Command.Switch(
            "schedule",
            null,
            "WHEN",
            "The time between rounds, or five cron fields and perhaps a zone. Default: " + NewInbox.USUAL_SCHEDULE
                    + ".");
    private static final Command.Switch QUIET = new Command.Switch(
            "quiet", null, "TIME", "How long a file must have been unchanged. Default: " + NewInbox.USUAL_QUIET + ".");
    private static final Command.Switch HOST_KEY =
            new Command.Switch("host-key", null, "FINGERPRINT", "The SFTP server's key, as SHA256:….");
    private static final Command.Switch PASSWORD_STDIN = new Command.Switch(
            "password-stdin",
            null,
            null,
            "Read the SFTP password, the private key's passphrase or the S3 secret from standard input, and store it encrypted.");
    private static final Command.Switch PRIVATE_KEY =
            new Command.Switch("private-key", null, "FILE", "The SFTP user's key. It is stored encrypted.");
    private static final Command.Switch ACCESS_KEY =
            new Command.Switch("access-key", null, "ID", "The S3 access key. Default: the environment's.");
    private static final Command.Switch ENDPOINT =
            new Command.Switch("endpoint", null, "URL", "The S3 store. Default: the environment's.");
    private static final Command.Switch REGION =
            new Command.Switch("region", null, "REGION", "The S3 region. Default: the environment's.");

    private InboxCommands() {}

    static List<Command> all() {
        return List.of(
                new Command(
                        "inbox add",
                        "NAME FOLDER",
                        "Watch a local, SFTP or S3 folder, and import each new file into a table.",
                        List.of(
                                CONNECTION,
                                PATTERN,
                                SCHEDULE,
                                QUIET,
                                HOST_KEY,
                                PASSWORD_STDIN,
                                PRIVATE_KEY,
                                ACCESS_KEY,
                                ENDPOINT,
                                REGION),
                        option -> Inboxes.takes(option),
                        List.of(
                                "orders ./drop --table orders --pattern 'orders-*.csv'",
                                "prices sftp://ann@files.example.com/out --table prices --mode replace --password-stdin  # template: your server",
                                "events s3://exports/events --table events --schedule '0 6 * * * Europe/Rome'  # template: your bucket"),
                        InboxCommands::add),
                new Command(
                        "inbox list",
                        "",
                        "List the inboxes, each with its last round.",
                        List.of(),
                        _ -> false,
                        List.of(""),
                        InboxCommands::list),
                new Command(
                        "inbox run",
                        "NAME",
                        "Import an inbox's new files now. It needs no server.",
                        List.of(),
                        option -> option.group() == Option.Group.LIMITS,
                        List.of("orders"),
                        InboxCommands::run),
                new Command(
                        "inbox remove",
                        "NAME",
                        "Stop watching a folder.",
                        List.of(),
                        _ -> false,
                        List.of("orders"),
                        InboxCommands::remove));
    }

    private static int add(Invocation invocation) throws IOException {
        String table = invocation
                .options
                .find(Option.TABLE)
                .orElseThrow(() -> new Refusal(Code.USAGE, "Name the inbox's table with --table."));
        String source = invocation.operands().get(1);
        String password = invocation.has(PASSWORD_STDIN) ? invocation.terminal.readSecret("Password: ") : null;
        String privateKey = invocation.has(PRIVATE_KEY)
                ? Files.readString(Path.of(invocation.value(PRIVATE_KEY).orElseThrow()))
                : null;
        String hostKey = invocation.value(HOST_KEY).orElse(null);
        for (boolean confirmed = invocation.has(Command.Switch.YES); ; ) {
            NewInbox wanted = new NewInbox(
                    invocation.operands().getFirst(),
                    source.contains("://")
                            ? source
                            : Path.of(source).toAbsolutePath().normalize().toString(),
                    table,
                    invocation.value(CONNECTION).orElse(null),
                    invocation.value(PATTERN).orElse(null),
                    invocation.value(SCHEDULE).orElse(null),
                    invocation.value(QUIET).orElse(null),
                    invocation.options.values(),
                    hostKey,
                    password,
                    privateKey,
                    invocation.value(ENDPOINT).orElse(null),
                    invocation.value(REGION).orElse(null),
                    invocation.value(ACCESS_KEY).orElse(null));
            try {
                Inboxes.ListedInbox added = new Inboxes(invocation.workspace).add(wanted, confirmed, Version.ANY);
                return invocation.done(
                        added,
                        "Saved " + added.name()
                                + ". It is watched while loadbay serve runs. For one round now: loadbay inbox run "
                                + added.name());
            } catch (Refusal refusal) {
                Question.Answer answer = refusal.questions().stream()
                        .findFirst()
                        .filter(_ -> invocation.terminal.canAsk() && !invocation.json())
                        .flatMap(question -> invocation.terminal.ask(question.text(), question.answers()))
                        .orElseThrow(() -> refusal);
                hostKey = refusal.code() == Code.HOST_KEY ? answer.value() : hostKey;
                confirmed |= refusal.code() != Code.HOST_KEY;
            }
        }
    }

    private static int list(Invocation invocation) {
        List<Inboxes.ListedInbox> inboxes = new Inboxes(invocation.workspace).list();
        if (invocation.json()) {
            inboxes.forEach(invocation::printJson);
        } else if (inboxes.isEmpty()) {
            invocation.print("There are no inboxes. Add one with: loadbay inbox add NAME FOLDER --table TABLE");
        } else {
            TextTable list = new TextTable(200, List.of("Name", "Folder", "Files", "Table", "Schedule", "Last round"));
            inboxes.forEach(inbox -> list.add(List.of(
                    inbox.name(),
                    inbox.source(),
                    inbox.pattern(),
                    inbox.table(),
                    inbox.schedule(),
                    lastRound(inbox.lastRound()))));
            list.print("", invocation::print);
        }
        return Cli.DONE;
    }

    private static String lastRound(@Nullable RoundReport round) {
        return round == null
                ? "none yet"
                : round.startedAt().replaceFirst("\\.\\d+", "") + ": " + round.inWords()
                        + (round.problem() == null ? "" : ". " + round.problem().message());
    }

    private static int run(Invocation invocation) throws IOException {
        Map<String, String> given =
                new HashMap<>(invocation.workspace.settings().all());
        invocation.options.values().forEach((name, texts) -> given.put(name, texts.getLast()));
        ServerLimits limits = ServerLimits.of(given);
        Progress progress = new Progress(invocation.terminal, "");
        Supplier<Job> jobs = () -> {
            Job job = limits.newJob(progress, invocation.terminal.cancelled());
            invocation.terminal.running().set(job);
            return job;
        };
        RoundReport round = new Inboxes(invocation.workspace)
                .run(invocation.operands().getFirst(), new Inboxes.Work(limits, jobs, report -> {
                    progress.clear();
                    if (!invocation.json()) {
                        invocation.print(report.file() + ": " + report.status() + ", "
                                + (report.error() == null
                                        ? Words.count(
                                                report.rows().inserted()
                                                        + report.rows().updated(),
                                                "row")
                                        : report.error()
                                                .message()
                                                .lines()
                                                .findFirst()
                                                .orElse("")));
                    }
                }));
        progress.clear();
        invocation.done(
                round,
                "The round has ended: " + round.inWords() + "."
                        + (round.waiting() > 0 && round.problem() == null
                                ? " A file waits until it has been unchanged for the inbox's --quiet time."
                                : ""));
        if (round.problem() != null) {
            invocation.terminal.tell("Error: " + round.problem().message());
        }
        return round.problem() == null && round.refused() == 0 ? Cli.DONE : Cli.REFUSED;
    }

    private static int remove(Invocation invocation) {
        Inboxes.ListedInbox removed =
                new Inboxes(invocation.workspace).remove(invocation.operands().getFirst(), Version.ANY);
        return invocation.done(removed, "Removed " + removed.name() + ". Its files, its table and its history stay.");
    }
}
