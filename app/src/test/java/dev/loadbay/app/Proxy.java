package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;

/** Stands between Loadbay and a test server on loopback, and cuts the connection at a chosen moment. */
final class Proxy implements AutoCloseable {
    enum Moment {
        /** The server never gets the statement. */
        BEFORE,
        /** The server gets it, and the line is cut at once. */
        DURING,
        /** The server answers, and the client never hears. */
        AFTER,
        /** The server gets it, and the line stays open and brings nothing back. With {@link #staysDown}, so do later ones. */
        SILENT,
        /** The line stays whole, and the statement waits for {@link #meanwhile}. */
        NEVER
    }

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final int serverPort;
    private final String trigger;
    private final Moment moment;
    private final AtomicInteger cuts = new AtomicInteger();
    volatile boolean staysDown;

    /** Whether all lines stay open and bring nothing back, whatever was sent. */
    volatile boolean isSilent;

    volatile Runnable meanwhile = () -> {};
    /** Sees each request before the server does. */
    volatile Consumer<String> watcher = _ -> {};

    /** Cuts once, when a client sends {@code trigger}. */
    Proxy(int serverPort, String trigger, Moment moment) throws IOException {
        this.serverPort = serverPort;
        this.trigger = trigger;
        this.moment = moment;
        Thread.ofVirtual().start(this::accept);
    }

    int port() {
        return listener.getLocalPort();
    }

    int cuts() {
        return cuts.get();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                if (staysDown && cuts.get() > 0 && moment != Moment.SILENT) {
                    client.close();
                    continue;
                }
                Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                client.setTcpNoDelay(true);
                server.setTcpNoDelay(true);
                AtomicBoolean deaf = new AtomicBoolean(staysDown && cuts.get() > 0);
                Thread.ofVirtual()
                        .start(() -> pump(client, server, text -> {
                            watcher.accept(text);
                            boolean hit = text.contains(trigger) && cuts.compareAndSet(0, 1);
                            if (hit && moment == Moment.NEVER) {
                                meanwhile.run();
                                return null;
                            }
                            deaf.compareAndSet(false, hit);
                            return !hit || moment == Moment.AFTER || moment == Moment.SILENT ? null : moment;
                        }));
                Thread.ofVirtual().start(() -> pump(server, client, _ -> toClient(deaf.get())));
            }
        } catch (IOException _) {
            // The proxy has been closed.
        }
    }

    private Moment toClient(boolean deaf) {
        if (isSilent || (deaf && moment == Moment.SILENT)) {
            return Moment.SILENT;
        }
        return deaf ? Moment.BEFORE : null;
    }

    /** {@code cut} gives null for bytes that pass. */
    private static void pump(Socket from, Socket to, Function<String, Moment> cut) {
        try (from;
                to) {
            byte[] buffer = new byte[1 << 16];
            for (int read; (read = from.getInputStream().read(buffer)) > 0; ) {
                Moment when = cut.apply(new String(buffer, 0, read, ISO_8859_1));
                if (when == Moment.SILENT) {
                    continue;
                }
                if (when != Moment.BEFORE) {
                    to.getOutputStream().write(buffer, 0, read);
                }
                if (when != null) {
                    return;
                }
            }
        } catch (IOException _) {
            // The other direction has closed both sockets.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
