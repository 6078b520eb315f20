package dev.loadbay.app.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.Code;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.workspace.Report;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An error, as RFC 9457 has it.
 *
 * @param code as in the command line's {@code error.code}
 * @param report on the import that was refused, if it was one
 */
record ProblemDetails(
        String title,
        int status,
        String detail,
        String code,
        List<Report.Asked> questions,
        @Nullable Report report) {
    static final String MEDIA_TYPE = "application/problem+json";

    static ProblemDetails of(Refusal refusal) {
        return of(statusOf(refusal.code()), Report.Failure.of(refusal), Report.Asked.in(refusal), null);
    }

    static ProblemDetails of(Report.Failure error, @Nullable Report report) {
        return of(
                statusOf(Code.valueOf(error.code().toUpperCase(Locale.ROOT))),
                error,
                report == null ? List.of() : report.questions(),
                report);
    }

    /** For what the web server itself refuses, such as an unknown path. */
    static ProblemDetails of(int status, String detail) {
        Code code =
                status == 404 ? Code.NOT_FOUND : status == 413 ? Code.LIMIT : status < 500 ? Code.USAGE : Code.INTERNAL;
        return of(status, new Report.Failure(code.id(), detail), List.of(), null);
    }

    private static ProblemDetails of(
            int status, Report.Failure error, List<Report.Asked> questions, @Nullable Report report) {
        return new ProblemDetails(
                HttpStatus.forStatus(status).getMessage(), status, error.message(), error.code(), questions, report);
    }

    private static int statusOf(Code code) {
        return switch (code) {
            case USAGE -> 400;
            case UNAUTHORIZED -> 401;
            case FORBIDDEN, WRONG_PASSWORD -> 403;
            case THROTTLED -> 429;
            case NOT_FOUND -> 404;
            case CONFIRM,
                    PRODUCTION,
                    SHRINK,
                    ALREADY_IMPORTED,
                    NO_LEDGER,
                    CANNOT_UNDO,
                    LOCKED,
                    CANCELLED,
                    UPLOAD_OFFSET,
                    NAME_TAKEN,
                    TABLE_CHANGED,
                    OTHER_FOLDER,
                    EDIT_CONFLICT,
                    LAST_ADMIN -> 409;
            case UPLOAD_TOO_LARGE -> 413;
            case INTERNAL, IO, DAMAGED_DATABASE -> 500;
            case CONNECTION, INTERRUPTED, UNKNOWN_OUTCOME -> 502;
            case BUSY -> 503;
            default -> 422;
        };
    }

    void sendTo(Context http) {
        http.removeHeader("Content-Disposition");
        if (status == 401) {
            http.header("WWW-Authenticate", "Bearer");
        }
        // A browser would save a type that it cannot show.
        http.status(status)
                .contentType(WebApp.isDownload(http) ? "text/plain; charset=utf-8" : MEDIA_TYPE)
                .result(Json.write(this).getBytes(UTF_8));
    }
}
