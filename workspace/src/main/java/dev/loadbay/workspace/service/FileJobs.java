package dev.loadbay.workspace.service;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.pipeline.Tuning;
import dev.loadbay.core.plan.Names;
import dev.loadbay.core.read.Input;
import dev.loadbay.core.table.Storage;
import dev.loadbay.workspace.Checker;
import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.FileTask;
import dev.loadbay.workspace.Fix;
import dev.loadbay.workspace.Rejects;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Reversal;
import dev.loadbay.workspace.Review;
import dev.loadbay.workspace.SavedRejects;
import dev.loadbay.workspace.Tables;
import dev.loadbay.workspace.Upload;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.access.Level;
import dev.loadbay.workspace.state.HistoryEntry;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Previews, checks and imports of uploaded files, for one request. What can be refused at once is, before a job starts. */
public record FileJobs(Service service, Workspace workspace) {
    /** One table of an upload, and the name that it gets by default. */
    public record UploadedTable(
            @Nullable String entry, @Nullable String sheet, String name) {}

    record Aim(Connection connection, Options options) {}

    Aim aim(FileRequest request) {
        service.uploads(workspace).checkWhole(request.upload());
        return new Aim(
                workspace.connections().named(request.connection()),
                new Reversal(workspace).superseding(service.limits().under(request.options())));
    }

    static List<Input.Part> parts(Input input, @Nullable String entry) {
        List<Input.Part> parts = input.parts().stream()
                .filter(part -> entry == null || part.entry().equals(entry))
                .toList();
        if (parts.isEmpty()) {
            throw new Refusal(
                    Code.NOT_FOUND, "The archive has no data file " + Words.quoted(requireNonNull(entry)) + ".");
        }
        return parts;
    }

    /** An archive's data files, and a workbook's visible sheets. */
    public List<UploadedTable> tablesIn(String id) throws IOException {
        Options options = service.limits().options().with(Option.SHEET, "all");
        Job job = service.newJob();
        try (Upload upload = service.uploads(workspace).open(id);
                Input input = workspace.open(upload, options, job)) {
            return input.parts().stream()
                    .map(part -> new UploadedTable(
                            part.entry().isEmpty() ? null : part.entry(),
                            part.sheet().isEmpty() ? null : part.sheet(),
                            new FileTask(upload, part, options, job)
                                    .table("", Storage.FILE)
                                    .name()))
                    .toList();
        }
    }

    /** A quick look at the file's start. */
    public Review preview(FileRequest request) throws IOException {
        Aim aim = aim(request);
        return review(
                workspace,
                request,
                new Aim(aim.connection(), service.limits().impatient(aim.options())),
                service.newJob(),
                false);
    }

    public RunningJob startCheck(FileRequest request) throws IOException {
        Aim aim = aim(request);
        return service.jobs()
                .start(
                        workspace.actor(),
                        JobState.Kind.CHECK,
                        List.of(request.upload()),
                        (own, job) -> job.review = review(own, request, aim, job.newJob(), true));
    }

    private Review review(Workspace own, FileRequest request, Aim aim, Job job, boolean thorough) throws IOException {
        try (Upload upload = service.uploads(own).open(request.upload())) {
            try (Input input = own.open(upload, aim.options(), job)) {
                FileTask task =
                        new FileTask(upload, parts(input, request.entry()).getFirst(), aim.options(), job);
                SavedRejects.Aim followed =
                        new SavedRejects(own).follow(aim.connection(), request.connection() != null, task);
                return Checker.review(own, followed.connection(), followed.task(), thorough);
            } catch (Refusal unopened) {
                return Review.of(Report.refused(upload.label(), unopened, job));
            }
        }
    }

    /** Queues the files' import, and gives the job's id. {@code removesUploads} is for files that came with the request. */
    public String startImport(List<FileRequest> requests, boolean removesUploads) throws IOException {
        Aim aim = aim(requests.getFirst());
        if (requests.size() > 1) {
            FileTask.refuseReplacingInTurn(aim.options());
        }
        String fileName =
                service.uploads(workspace).get(requests.getFirst().upload()).name();
        String table = aim.options()
                .find(Option.TABLE)
                .orElseGet(() -> Names.forFile(fileName.replaceFirst("\\.(gz|zst)$", "")));
        return service.jobs()
                .submit(
                        workspace,
                        new ImportOrder.OfFiles(requests, removesUploads),
                        ImportOrder.lane(aim.connection(), table));
    }

    /** Queues the import of the rejected rows that are good now, and gives the job's id. */
    public String startRetry(HistoryEntry entry, Options options) {
        workspace.permissions().requireEntry(Level.EDIT, entry);
        Connection connection = workspace.connectionOf(entry, null);
        connection.checkMayWrite("write to it", options.has(Option.YES));
        return service.jobs()
                .submit(
                        workspace,
                        new ImportOrder.OfRejects(entry.id(), options.values()),
                        ImportOrder.lane(connection, entry.table().toString()));
    }

    public RunningJob startRetryCheck(HistoryEntry entry) {
        workspace.permissions().requireEntry(Level.EDIT, entry);
        Connection connection = workspace.connectionOf(entry, null);
        return service.jobs()
                .start(
                        workspace.actor(),
                        JobState.Kind.CHECK,
                        List.of(),
                        (own, job) -> job.reports.add(new Rejects(own, entry)
                                .check(connection, service.limits().options(), job.newJob())));
    }

    public RunningJob startFix(HistoryEntry entry, Fix fix) {
        workspace.permissions().requireEntry(Level.EDIT, entry);
        return service.jobs()
                .start(
                        workspace.actor(),
                        JobState.Kind.FIX,
                        List.of(),
                        (own, job) -> job.fixed = new Rejects(own, entry).fix(fix, job.newJob()));
    }

    public RunningJob startQuery(@Nullable String connectionName, String sql, int rows) {
        Connection connection = workspace.connections().named(connectionName);
        return service.jobs()
                .start(
                        workspace.actor(),
                        JobState.Kind.QUERY,
                        List.of(),
                        (own, job) -> job.grid = new Tables(
                                        own, connection, service.limits().options(), job.newJob())
                                .query(sql, Tuning.glance(rows)));
    }
}
