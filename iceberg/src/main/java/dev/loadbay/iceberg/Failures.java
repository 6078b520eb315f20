package dev.loadbay.iceberg;

import dev.loadbay.core.Code;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.table.TableName;
import java.io.IOException;
import java.sql.SQLException;
import org.apache.avro.file.DataFileWriter;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CleanableFailure;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.exceptions.RESTException;
import org.apache.iceberg.exceptions.ServiceFailureException;
import org.apache.iceberg.exceptions.ServiceUnavailableException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkClientException;

/** Words the failures of catalogs and stores as refusals. */
final class Failures {
    private static final int FORBIDDEN = 403;
    private static final int SERVER_ERRORS = 500;

    private Failures() {}

    interface Work<T extends @Nullable Object> {
        T run() throws IOException;
    }

    interface Action {
        void run() throws IOException;
    }

    static <T extends @Nullable Object> T worded(Work<T> work) {
        try {
            return work.run();
        } catch (IOException | RuntimeException failure) {
            throw refusal(failure);
        }
    }

    static void run(Action action) {
        try {
            action.run();
        } catch (IOException | RuntimeException failure) {
            throw refusal(failure);
        }
    }

    static Refusal refusal(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            Refusal known = known(cause);
            if (known != null) {
                return known;
            }
        }
        return Refusal.of(failure);
    }

    private static @Nullable Refusal known(Throwable failure) {
        String said = said(failure);
        return switch (failure) {
            // The pipeline's workers pass on what they cannot word as a fault of Loadbay's.
            case Refusal refusal -> refusal.code() == Code.INTERNAL ? null : refusal;
            case SQLException sql -> Sql.refusal(sql);
            case NotAuthorizedException _, ForbiddenException _ ->
                new Refusal(
                        Code.PERMISSION,
                        "The catalog does not allow this (" + said + "). Check auth in the URL, and the password.",
                        failure);
            // The store's own message may quote the signed request.
            case AwsServiceException store
            when store.statusCode() == FORBIDDEN ->
                new Refusal(
                        Code.PERMISSION,
                        "The S3 store does not allow this. Check the access key, its secret, and what they may do in the bucket.");
            case AwsServiceException store when store.statusCode() >= SERVER_ERRORS -> lost("The S3 store", failure);
            case AwsServiceException _ -> new Refusal(Code.DATABASE, "The S3 store says: " + said + ".", failure);
            case SdkClientException _ -> lost("The S3 store", failure);
            case ServiceFailureException _, ServiceUnavailableException _, CommitStateUnknownException _ ->
                lost("The catalog", failure);
            case RESTException _ when failure.getCause() instanceof IOException -> lost("The catalog", failure);
            case NotFoundException _ ->
                new Refusal(Code.DATABASE, "A file of the table is missing (" + said + ").", failure);
            case RESTException _,
                    CleanableFailure _,
                    AlreadyExistsException _,
                    DataFileWriter.AppendWriteException _,
                    UnsupportedOperationException _ ->
                new Refusal(Code.DATABASE, "Iceberg says: " + said + ".", failure);
            default -> null;
        };
    }

    private static Refusal lost(String what, Throwable failure) {
        return new Refusal(Code.INTERRUPTED, what + " did not answer (" + said(failure) + "). Try again.", failure);
    }

    static Refusal unreachable(String catalog, RuntimeException failure) {
        String sentence = failure.getCause() instanceof IOException cause
                ? "No connection to the catalog at " + catalog + " could be made (" + said(cause)
                        + "). Check the host and the port, and that the server is running."
                : "The catalog at " + catalog + " refused the connection (" + said(failure)
                        + "). Check the URL's path, warehouse and auth, and the password.";
        return new Refusal(Code.CONNECTION, sentence, failure);
    }

    /** The importer tries again after this one. */
    static Refusal collision() {
        return new Refusal(Code.INTERRUPTED, "Another writer has changed the table meanwhile. Try again.");
    }

    /** For work that would remove what another writer has just committed. */
    static Refusal writtenMeanwhile(TableName table, String done) {
        return new Refusal(
                Code.TABLE_CHANGED,
                "Another writer changed " + table + " while it was being " + done
                        + ", so nothing was changed. Try again if that writer's rows are to go too.");
    }

    static Refusal mayHoldFile(TableName table) {
        return new Question(
                        Code.ALREADY_IMPORTED,
                        "The table " + table + " probably holds this file. Loadbay cannot be sure, because its list of"
                                + " older imports (_loadbay-ledger-*) was deleted from the table's metadata folder.",
                        Option.AGAIN.answer("load it, having seen that its rows are not there"))
                .refusal();
    }

    /** {@code what} finishes the sentence "The table has …". */
    static Refusal unsupported(TableName table, String what, String remedy) {
        return new Refusal(Code.UNSUPPORTED_FORMAT, "The table " + table + " has " + what + ". " + remedy);
    }

    static Refusal cannot(String done, String id, String reason) {
        return new Refusal(
                Code.CANNOT_UNDO, "Import " + id + " cannot be " + done + ": " + reason + ". Nothing was changed.");
    }

    static String said(Throwable failure) {
        return Words.shortened(
                String.valueOf(failure.getMessage())
                        .strip()
                        .replaceAll("\\s+", " ")
                        .replaceFirst("\\.$", ""),
                300);
    }
}
