package dev.loadbay.app.http;

import static dev.loadbay.app.http.Route.Need.UPLOADER;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.workspace.service.FileJobs;
import dev.loadbay.workspace.service.UploadLinks;
import dev.loadbay.workspace.service.Uploads;
import io.javalin.http.HandlerType;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Uploads. Their bytes travel by the core of the tus protocol, so any tus client can resume one. */
final class UploadRoutes {
    private static final String ONE = "/api/uploads/{id}";
    private static final Route.Parameter OFFSET =
            new Route.Parameter("Upload-Offset", "header", "integer", true, "How many bytes the server has already.");

    private static final String LINKS = "/api/upload-links";
    private static final long USUAL_LINK_SECONDS = 900;
    private static final Route.Parameter MAX_SIZE =
            Route.Parameter.query("maxSize", "integer", "Part of the link.").mandatory();
    private static final Route.Parameter EXPIRES =
            Route.Parameter.query("expires", "integer", "Part of the link.").mandatory();
    private static final Route.Parameter SIGNATURE =
            Route.Parameter.query("signature", "string", "Part of the link.").mandatory();

    /** {@code size} is in bytes. */
    record NewUpload(String name, long size) {}

    /** {@code sent} has the parts that were sent since the last call. */
    record SentParts(List<Uploads.Receipt> sent) {}

    record NextParts(List<Uploads.PartLink> parts) {}

    /** {@code maxSize} is in bytes. It lasts for {@code seconds}: 15 minutes by default, and a day at most. */
    record NewUploadLink(
            String name, long maxSize, @Nullable Long seconds) {}

    /** A PUT to {@code url} sends the file, which is then the upload {@code upload}. */
    record UploadLink(String upload, String url, String expiresAt) {}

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
                Route.post(
                                ONE + "/parts",
                                "Report the parts that went straight to the bucket, and get links for the next. None are left once the file is whole.")
                        .needs(UPLOADER)
                        .takes(SentParts.class)
                        .gives(200, NextParts.class)
                        .by(call -> new NextParts(call.uploads()
                                .nextParts(
                                        call.path("id"),
                                        call.body(SentParts.class).sent()))),
                Route.post(LINKS, "Make a signed address that takes one file, with no token.")
                        .needs(UPLOADER)
                        .takes(NewUploadLink.class)
                        .gives(201, UploadLink.class)
                        .by(UploadRoutes::issueLink),
                Route.put(LINKS + "/{id}", "Send a file to such an address.")
                        .needs(Route.Need.NOTHING)
                        .with(MAX_SIZE, EXPIRES, SIGNATURE)
                        .takes(Route.Body.FILE)
                        .gives(201, Uploads.UploadState.class)
                        .by(UploadRoutes::receive),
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

    private static UploadLink issueLink(Call call) {
        NewUploadLink wanted = call.body(NewUploadLink.class);
        UploadLinks.Signed link = new UploadLinks(call.uploads())
                .issue(
                        wanted.name(),
                        wanted.maxSize(),
                        Duration.ofSeconds(requireNonNullElse(wanted.seconds(), USUAL_LINK_SECONDS)));
        return new UploadLink(
                link.upload(),
                call.site().baseUrl(call.http()) + LINKS + "/" + link.upload() + "?maxSize=" + link.maxSize()
                        + "&expires=" + link.expires() + "&signature=" + link.signature(),
                Instant.ofEpochSecond(link.expires()).toString());
    }

    private static Uploads.UploadState receive(Call call) throws IOException {
        UploadLinks.Signed link = new UploadLinks.Signed(
                call.path("id"),
                call.number(MAX_SIZE).orElseThrow(),
                call.number(EXPIRES).orElseThrow(),
                call.text(SIGNATURE).orElseThrow());
        return new UploadLinks(call.uploads())
                .receive(
                        link,
                        call.http().req().getContentLengthLong(),
                        call.http().req().getInputStream());
    }

    private static void tell(Call call, Uploads.UploadState upload) {
        call.http()
                .header("Tus-Resumable", "1.0.0")
                .header(OFFSET.name(), Long.toString(upload.received()))
                .header("Upload-Length", Long.toString(upload.size()));
    }
}
