package dev.loadbay.app.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.workspace.service.FileRequest;
import dev.loadbay.workspace.service.ServerLimits;
import jakarta.servlet.MultipartConfigElement;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;

/** An import that comes as one form: its files, a connection, and options under their own names. */
final class ImportForm {
    static final String FILE = "file";
    static final String CONNECTION = "connection";

    /** What a form may hold beside its file. */
    private static final int FIELDS_SIZE = 1 << 20;

    private ImportForm() {}

    /** Takes the files in as uploads, and starts their import. */
    static String start(Call call) throws IOException {
        Collection<Part> parts = receive(call);
        Map<String, List<String>> options = new HashMap<>();
        for (Part part : parts) {
            if (!FILE.equals(part.getName())) {
                try (InputStream field = part.getInputStream()) {
                    options.computeIfAbsent(String.valueOf(part.getName()), _ -> new ArrayList<>())
                            .add(new String(field.readNBytes(FIELDS_SIZE), UTF_8));
                }
            }
        }
        List<Part> files =
                parts.stream().filter(part -> FILE.equals(part.getName())).toList();
        if (files.isEmpty() || files.stream().anyMatch(part -> part.getSubmittedFileName() == null)) {
            throw new Refusal(
                    Code.USAGE, "The field file must hold the file itself, as with curl -F file=@orders.csv.");
        }
        List<String> connection = options.remove(CONNECTION);
        List<FileRequest> requests = new ArrayList<>();
        try {
            for (Part file : files) {
                String upload = call.uploads()
                        .add(file.getSubmittedFileName(), file.getSize(), path -> file.write(path.toString()))
                        .id();
                requests.add(
                        new FileRequest(upload, null, connection == null ? null : connection.getLast(), options, null));
            }
            return call.fileJobs().startImport(requests, true);
        } catch (Refusal refusal) {
            for (FileRequest request : requests) {
                call.uploads().remove(request.upload());
            }
            throw refusal;
        }
    }

    /** The web server writes the files to the home's disk as they arrive. */
    private static Collection<Part> receive(Call call) throws IOException {
        HttpServletRequest request = call.http().req();
        ServerLimits limits = call.service().limits();
        call.uploads().checkRoom(request.getContentLengthLong() - FIELDS_SIZE);
        long most = limits.uploadSize() == 0 ? -1 : limits.uploadSize();
        request.setAttribute(
                ServletContextRequest.MULTIPART_CONFIG_ELEMENT,
                new MultipartConfigElement(
                        call.workspace().home().incoming().toString(),
                        most,
                        most < 0 ? -1 : most + FIELDS_SIZE,
                        1 << 14));
        try {
            return request.getParts();
        } catch (ServletException | IllegalStateException failure) {
            Throwable cause = Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                    .toList()
                    .getLast();
            if (Refusal.meansFullDisk(cause.getMessage())) {
                throw Refusal.of(cause);
            }
            throw String.valueOf(cause.getMessage()).matches("(?i)max (file size|length) exceeded.*")
                    ? limits.uploadTooLarge()
                    : new Refusal(Code.USAGE, "The form could not be read: " + cause.getMessage(), failure);
        }
    }
}
