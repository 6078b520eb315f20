package dev.loadbay.app.http;

import static dev.loadbay.app.http.Route.Need.UPLOADER;

import dev.loadbay.workspace.service.FileJobs;
import dev.loadbay.workspace.service.Uploads;
import io.javalin.http.HandlerType;
import java.io.IOException;
import java.util.List;

/** Uploads. Their bytes travel by the core of the tus protocol, so any tus client can resume one. */
final class UploadRoutes {
    private static final String ONE = "/api/uploads/{id}";
    private static final Route.Parameter OFFSET =
            new Route.Parameter("Upload-Offset", "header", "integer", true, "How many bytes the server has already.");

    /** {@code size} is in bytes. */
    record NewUpload(String name, long size) {}

    private UploadRoutes() {}

    static List<Route> all() {
        return List.of(
                Route.post("/api/uploads", "Announce a file. One that is too large is refused here.")
                        .needs(UPLOADER)
                        .takes(NewUpload.class)
                        .gives(201, Uploads.UploadState.class)
                        .by(UploadRoutes::start),
                Route.get(ONE, "How much of a file has arrived.")
                        .needs(UPLOADER)
                        .gives(200, Uploads.UploadState.class)
                        .by(call -> call.uploads().get(call.path("id"))),
                new Route(HandlerType.HEAD, ONE, "The same, in the headers Upload-Offset and Upload-Length.")
                        .needs(UPLOADER)
                        .does(call -> tell(call, call.uploads().get(call.path("id")))),
                new Route(
                                HandlerType.PATCH,
                                ONE,
                                "Send the file's bytes from an offset on. What arrives before a break is kept.")
                        .needs(UPLOADER)
                        .with(OFFSET)
                        .takes(new Route.Body("application/offset+octet-stream", null, null))
                        .does(call -> tell(
                                call,
                                call.uploads()
                                        .append(
                                                call.path("id"),
                                                Math.max(0, call.number(OFFSET).orElseThrow()),
                                                call.http().req().getInputStream()))),
                Route.delete(ONE, "Remove an upload, unless a draft or a job still needs it.")
                        .needs(UPLOADER)
                        .does(call -> call.service()
                                .release(
                                        call.workspace(),
                                        call.uploads().get(call.path("id")).id())),
                Route.get(ONE + "/tables", "The data files of an archive, and the visible sheets of a workbook.")
                        .needs(UPLOADER)
                        .givesPageOf(FileJobs.UploadedTable.class)
                        .by(call -> Page.of(call.fileJobs().tablesIn(call.path("id")), call)));
    }

    private static Uploads.UploadState start(Call call) throws IOException {
        NewUpload wanted = call.body(NewUpload.class);
        Uploads.UploadState upload = call.uploads().start(wanted.name(), wanted.size());
        call.http().header("Location", "/api/uploads/" + upload.id());
        return upload;
    }

    private static void tell(Call call, Uploads.UploadState upload) {
        call.http()
                .header("Tus-Resumable", "1.0.0")
                .header(OFFSET.name(), Long.toString(upload.received()))
                .header("Upload-Length", Long.toString(upload.size()));
    }
}
