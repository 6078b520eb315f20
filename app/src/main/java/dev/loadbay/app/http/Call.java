package dev.loadbay.app.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.FileFormat;
import dev.loadbay.core.option.Options;
import dev.loadbay.workspace.Output;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.access.Permissions;
import dev.loadbay.workspace.service.FileJobs;
import dev.loadbay.workspace.service.JobState;
import dev.loadbay.workspace.service.RunningJob;
import dev.loadbay.workspace.service.Service;
import dev.loadbay.workspace.service.Uploads;
import dev.loadbay.workspace.state.Version;
import io.javalin.http.Context;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** One request: what it says, and what it works with. */
record Call(Context http, Site site, Monitor monitor, Service service, Workspace workspace) {
    static final Route.Parameter WAIT = Route.Parameter.query("wait", "boolean", "Answer only once the job has ended.");
    static final Route.Parameter YES =
            Route.Parameter.query("yes", "boolean", "Confirms what would otherwise be asked.");
    static final Route.Parameter VERSION = Route.Parameter.query(
            "version",
            "string",
            "The version that was read, or none for what must not exist yet. If it has another by now, the answer is edit_conflict.");
    private static final Duration FOREVER = Duration.ofDays(365);

    String path(String name) {
        return http.pathParam(name);
    }

    Optional<String> text(Route.Parameter parameter) {
        String name = parameter.name();
        String given = parameter.in().equals("header") ? http.header(name) : http.queryParam(name);
        if (given == null && parameter.required()) {
            throw new Refusal(Code.USAGE, "The request lacks " + name + ".");
        }
        return Optional.ofNullable(given);
    }

    private Optional<String> matching(Route.Parameter parameter, String pattern, String wanted) {
        return text(parameter).map(given -> {
            if (!given.matches(pattern)) {
                throw new Refusal(
                        Code.USAGE, parameter.name() + " cannot be " + Words.quoted(given) + ": use " + wanted + ".");
            }
            return given;
        });
    }

    Optional<Long> number(Route.Parameter parameter) {
        return matching(parameter, "\\d{1,18}|-1", "a whole number").map(Long::parseLong);
    }

    Optional<Boolean> truth(Route.Parameter parameter) {
        return matching(parameter, "true|false", "true or false").map(Boolean::parseBoolean);
    }

    boolean flag(Route.Parameter parameter) {
        return truth(parameter).orElse(false);
    }

    long offset() {
        return Math.max(0, number(Page.OFFSET).orElse(0L));
    }

    int limit() {
        return Math.clamp(number(Page.LIMIT).orElse(100L), 1, Page.MOST);
    }

    <T extends Record> T body(Class<T> type) {
        return Bodies.read(http.bodyAsBytes(), type);
    }

    Version version() {
        return new Version(text(VERSION).orElse(null));
    }

    /** Makes a change unless the request names another version than the {@code current} one. It locks the state, so read the body first. */
    <T> T change(String what, Supplier<String> current, Supplier<T> change) {
        return version().change(workspace.state(), what, current, change);
    }

    /** The same for a change that has no result. */
    void apply(String what, Supplier<String> current, Runnable change) {
        change(what, current, () -> {
            change.run();
            return true;
        });
    }

    Permissions permissions() {
        return workspace.permissions();
    }

    Uploads uploads() {
        return service.uploads(workspace);
    }

    FileJobs fileJobs() {
        return new FileJobs(service, workspace);
    }

    /** The limits for work that the request waits for. */
    Options impatient() {
        return service.limits().impatient(service.limits().options());
    }

    /** The job as it stands, or once it has ended if the request says to wait. */
    JobState started(String job) {
        http.header("Location", "/api/jobs/" + job);
        return service.jobState(workspace, job, flag(WAIT) ? FOREVER : Duration.ZERO);
    }

    JobState started(RunningJob job) {
        return started(job.id());
    }

    /** Makes the reply a file to save. The name is the user's text, so it travels percent-encoded. */
    void attach(String fileName) {
        String plain = fileName.replaceAll("[^A-Za-z0-9._ -]", "_");
        String encoded = URLEncoder.encode(fileName, UTF_8).replace("+", "%20").replace("*", "%2A");
        http.contentType(Route.Body.FILE.mediaType())
                .header("Content-Disposition", "attachment; filename=\"" + plain + "\"; filename*=UTF-8''" + encoded);
    }

    /** Where rows are written as the reply. Nothing is sent until all of them are ready. */
    Output download(String baseName, String formatName, boolean forSpreadsheet) {
        FileFormat format = workspace.adapters().output(formatName);
        attach(baseName + "." + format.kind().ending());
        return new Output(format, forSpreadsheet, null, http.outputStream());
    }
}
