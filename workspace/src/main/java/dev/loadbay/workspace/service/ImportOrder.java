package dev.loadbay.workspace.service;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.loadbay.core.plan.Names;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.flows.Arrival;
import dev.loadbay.workspace.state.Addresses;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that a server needs to run an import job, so that any can. Its JSON form is stored while the job waits or runs. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, include = JsonTypeInfo.As.WRAPPER_OBJECT)
@JsonSubTypes({
    @JsonSubTypes.Type(value = ImportOrder.OfFiles.class, name = "files"),
    @JsonSubTypes.Type(value = ImportOrder.OfRejects.class, name = "rejects"),
    @JsonSubTypes.Type(value = ImportOrder.OfFlow.class, name = "flow")
})
sealed interface ImportOrder {
    /**
     * Uploaded files.
     *
     * @param requests to import in turn, all with the connection and the options of the first
     * @param removesUploads whether the files came with the request, and so go when it is done
     */
    record OfFiles(List<FileRequest> requests, boolean removesUploads) implements ImportOrder {}

    record OfRejects(String importId, Map<String, List<String>> options) implements ImportOrder {}

    /** {@code swaps} are by alias. {@code version} is the one that the flow must still have when its turn comes. */
    record OfFlow(
            String id,
            Map<String, Arrival.SourceRequest> swaps,
            Map<String, List<String>> answers,
            @Nullable String version)
            implements ImportOrder {}

    default List<String> uploads() {
        return switch (this) {
            case OfFiles files ->
                files.requests().stream().map(FileRequest::upload).toList();
            case OfRejects _ -> List.of();
            case OfFlow flow -> FlowJobs.uploadsOf(flow.swaps().values());
        };
    }

    /** Imports that may meet in a table, or in a database that is a file, share a lane. {@code table} is as it was typed. */
    static String lane(Connection connection, String table) {
        return Addresses.databaseId(connection.address())
                + (connection.connector().file() != null
                        ? ""
                        : " " + Names.essence(TableName.parse(table, "").name()));
    }
}
