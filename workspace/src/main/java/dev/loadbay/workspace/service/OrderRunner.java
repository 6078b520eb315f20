package dev.loadbay.workspace.service;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Input;
import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.FileTask;
import dev.loadbay.workspace.Importer;
import dev.loadbay.workspace.Rejects;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.SavedRejects;
import dev.loadbay.workspace.Upload;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.flows.FlowRun;
import dev.loadbay.workspace.state.HistoryEntry;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Carries out an {@link ImportOrder}, on whichever server has taken it. */
record OrderRunner(Service service, Workspace workspace) {
    /** One import of an order, as the history names it. */
    private record Subject(Connection connection, String file, Options options) {}

    /** Refuses if what the order names is gone, or on another server. */
    private Stream<Subject> subjects(ImportOrder order) {
        return switch (order) {
            case ImportOrder.OfFiles files ->
                files.requests().stream()
                        .map(request -> new Subject(
                                workspace.connections().named(request.connection()),
                                service.uploads(workspace).get(request.upload()).name(),
                                service.limits().under(request.options())));
            case ImportOrder.OfRejects rejects -> {
                HistoryEntry entry = workspace.entry(rejects.importId());
                yield Stream.of(new Subject(
                        workspace.connectionOf(entry, null),
                        "rejects of " + entry.report().file(),
                        Options.NONE));
            }
            case ImportOrder.OfFlow flow -> {
                FlowRun run = service.flowJobs(workspace).runOf(flow);
                yield Stream.of(new Subject(
                        run.connection(),
                        "flow " + run.flow().name(),
                        run.flow().options()));
            }
        };
    }

    /** False if the order's database is a file on another server. */
    boolean canReach(ImportOrder order) {
        try {
            return subjects(order).findFirst().isPresent();
        } catch (Refusal refusal) {
            return refusal.code() != Code.ELSEWHERE;
        }
    }

    /** Puts an order that was never begun into the history. Its files have not been used, so they are not kept. */
    void recordCancelled(ImportOrder order, String id) {
        RunningJob job = new RunningJob(id, workspace.actor(), JobState.Kind.IMPORT, service.limits());
        try {
            subjects(order)
                    .forEach(subject -> job.reports.add(Importer.refused(
                            job.nextImportId(),
                            workspace,
                            subject.connection(),
                            subject.file(),
                            subject.options(),
                            Job.cancellation(),
                            job.newJob())));
        } catch (Refusal gone) {
            // What it named has been removed meanwhile. It is cancelled all the same.
            service.observer().failed(gone);
        }
    }

    /** Runs an order, also one that has been begun before. */
    void run(ImportOrder order, RunningJob job) throws IOException {
        switch (order) {
            case ImportOrder.OfFiles files -> {
                for (FileRequest request : files.requests()) {
                    if (job.reports.isEmpty() || !job.isCancelled()) {
                        importFile(request, job);
                    }
                }
            }
            case ImportOrder.OfRejects rejects -> job.reports.add(retry(rejects, job));
            case ImportOrder.OfFlow flow ->
                job.reports.add(service.flowJobs(workspace).run(flow, job));
        }
    }

    /** Once it has been loaded, there may be no rejects left to begin it with. */
    private Report retry(ImportOrder.OfRejects order, RunningJob job) {
        if (workspace.history().hasLoaded(job.id)) {
            return workspace.history().get(job.id).report();
        }
        HistoryEntry entry = workspace.entry(order.importId());
        return new Rejects(workspace, entry)
                .retry(job.id, workspace.connectionOf(entry, null), new Options(order.options()), job.newJob());
    }

    private void importFile(FileRequest request, RunningJob job) throws IOException {
        FileJobs.Aim aim = new FileJobs(service, workspace).aim(request);
        try (Upload upload = service.uploads(workspace).open(request.upload())) {
            Job opening = job.newJob();
            try (Input input = workspace.open(upload, aim.options(), opening)) {
                List<Input.Part> parts = FileJobs.parts(input, request.entry());
                FileTask.checkParts(parts, aim.options());
                for (Input.Part part : parts) {
                    if (job.reports.isEmpty() || !job.isCancelled()) {
                        SavedRejects.Aim followed = new SavedRejects(workspace)
                                .follow(
                                        aim.connection(),
                                        request.connection() != null,
                                        new FileTask(upload, part, aim.options(), job.newJob()));
                        job.reports.add(Importer.runOnce(
                                job.nextImportId(),
                                workspace,
                                followed.connection(),
                                followed.task(),
                                null,
                                request.basis()));
                    }
                }
            } catch (IOException | RuntimeException failure) {
                job.reports.add(Importer.refused(
                        job.nextImportId(),
                        workspace,
                        aim.connection(),
                        upload,
                        aim.options(),
                        Refusal.of(failure),
                        opening));
            }
        }
    }
}
