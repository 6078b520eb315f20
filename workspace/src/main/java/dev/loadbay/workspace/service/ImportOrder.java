package dev.loadbay.workspace.service;

import dev.loadbay.core.plan.Names;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.flows.Arrival;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that a server needs to run an import job, so that any can. It has one of its three parts. Its JSON form is stored while the job waits or runs. */
public record ImportOrder(
        @Nullable OfFiles files,
        @Nullable OfRejects rejects,
        @Nullable OfFlow flow) {
    /**
     * Uploaded files.
     *
     * @param requests to import in turn, all with the connection and the options of the first
     * @param removesUploads whether the files came with the request, and so go when it is done
     */
    public record OfFiles(List<FileRequest> requests, boolean removesUploads) {}

    public record OfRejects(String importId, Map<String, List<String>> options) {}

    /** {@code swaps} are by alias. */
    public record OfFlow(String id, Map<String, Arrival.SourceRequest> swaps, Map<String, List<String>> answers) {}

    List<String> uploads() {
        return files != null
                ? files.requests().stream().map(FileRequest::upload).toList()
                : flow == null ? List.of() : FlowJobs.uploadsOf(flow.swaps().values());
    }

    /** Imports that may meet in a table, or in a database that is a file, share a lane. {@code table} is as it was typed. */
    static String lane(Connection connection, String table) {
        return connection.address()
                + (connection.connector().file() != null
                        ? ""
                        : " " + Names.essence(TableName.parse(table, "").name()));
    }
}
