package dev.loadbay.app.http;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import io.javalin.http.Context;
import io.javalin.util.ConcurrencyUtil;
import java.util.concurrent.Semaphore;
import org.eclipse.jetty.util.thread.ThreadPool;

/**
 * A request holds a thread for as long as its client takes. Uploads and other requests therefore have a share of the
 * threads each, which leaves some for the health check and the web app's files. Virtual threads would not do: a few
 * long calls into DuckDB or SQLite would hold up all of them.
 */
final class RequestLimit {
    private static final int MOST_OF_A_KIND = 500;
    private static final int SPARE_THREADS = 100;
    private static final int IDLE_THREADS = 8;

    private final Semaphore uploads = new Semaphore(MOST_OF_A_KIND);
    private final Semaphore others = new Semaphore(MOST_OF_A_KIND);

    interface Permit extends AutoCloseable {
        @Override
        void close();
    }

    static ThreadPool threads() {
        return ConcurrencyUtil.jettyThreadPool("loadbay-http", IDLE_THREADS, 2 * MOST_OF_A_KIND + SPARE_THREADS, false);
    }

    /** Refuses a request whose share is taken. */
    Permit admit(Route route, Context http) {
        if (route.path.equals(Api.HEALTH)) {
            return () -> {};
        }
        boolean isUpload = route.accepted.contains(Route.Body.FORM)
                ? http.isMultipartFormData()
                : route.accepted.stream().anyMatch(body -> body.type() == null);
        Semaphore share = isUpload ? uploads : others;
        if (!share.tryAcquire()) {
            http.header("Retry-After", "5");
            throw new Refusal(
                    Code.BUSY,
                    "The server has " + MOST_OF_A_KIND + (isUpload ? " uploads" : " requests")
                            + " under way. Try again in a moment.");
        }
        return share::release;
    }
}
