package dev.loadbay.workspace.service;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a server needs to run an import job, so that any can. Its JSON form is stored while the job waits or runs.
 *
 * @param files to import in turn, all with the connection and the options of the first
 * @param removesUploads whether the files came with the request, and so go when it is done
 * @param retryOf in place of files, the import whose rejects are loaded under {@code retryOptions}
 */
public record ImportOrder(
        List<FileRequest> files,
        boolean removesUploads,
        @Nullable String retryOf,
        Map<String, List<String>> retryOptions) {
    List<String> uploads() {
        return files.stream().map(FileRequest::upload).toList();
    }
}
