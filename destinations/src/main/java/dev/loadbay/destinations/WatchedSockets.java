package dev.loadbay.destinations;

import dev.loadbay.core.Background;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import javax.net.SocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * Makes a driver's sockets, and closes them once their job is {@linkplain Job#isOverdue overdue}. That ends any wait for
 * a silent server. The drivers' own abort does not: it waits for locks that the blocked thread holds.
 */
public class WatchedSockets extends SocketFactory {
    private static final Duration POLL = Duration.ofMillis(100);
    /** A driver makes this class by its name, perhaps on a thread that it starts for the login. */
    private static final InheritableThreadLocal<@Nullable Job> CONNECTING = new InheritableThreadLocal<>();

    private final @Nullable Job job = CONNECTING.get();

    /** Runs work whose connections are the job's, provided that they name this class as their socket factory. */
    public static <T> T of(Job job, Supplier<T> work) {
        CONNECTING.set(job);
        try {
            return work.get();
        } catch (Refusal refusal) {
            throw job.explain(refusal);
        } finally {
            CONNECTING.remove();
        }
    }

    protected Socket newSocket() {
        return new Socket();
    }

    @Override
    public Socket createSocket() {
        Socket socket = newSocket();
        if (job != null) {
            var _ = Background.run("socket-watch", () -> watch(socket, job));
        }
        return socket;
    }

    private static void watch(Socket socket, Job job) {
        try (socket) {
            while (!socket.isClosed() && !job.isOverdue()) {
                LockSupport.parkNanos(POLL.toNanos());
            }
        } catch (IOException _) {
            // It is closed all the same.
        }
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
        return createSocket(InetAddress.getByName(host), port);
    }

    @Override
    public Socket createSocket(InetAddress host, int port) throws IOException {
        Socket socket = createSocket();
        socket.connect(new InetSocketAddress(host, port));
        return socket;
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress from, int fromPort) {
        throw new UnsupportedOperationException("No driver chooses its local address");
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress from, int fromPort) {
        throw new UnsupportedOperationException("No driver chooses its local address");
    }
}
