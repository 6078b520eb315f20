package dev.loadbay.destinations.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.loadbay.destinations.WatchedSockets;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Properties;
import javax.net.ssl.SSLSocketFactory;
import org.postgresql.ssl.LibPQFactory;
import org.postgresql.ssl.WrappedFactory;
import org.postgresql.util.PSQLException;

/**
 * Takes the time zone out of the driver's first message. The driver always sends this machine's, which overrides the
 * server's own, and PostgreSQL then shows that to no ordinary user. Defaults such as now() would differ from an application's.
 */
public final class ZonelessStartup extends OutputStream {
    private static final int HEADER = 8;
    private static final short PROTOCOL = 3;

    private final OutputStream out;
    private final ByteArrayOutputStream first = new ByteArrayOutputStream();
    private boolean started;

    ZonelessStartup(OutputStream out) {
        this.out = out;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (started) {
            out.write(bytes, offset, length);
            return;
        }
        first.write(bytes, offset, length);
        ByteBuffer message = ByteBuffer.wrap(first.toByteArray());
        if (message.limit() < HEADER) {
            return;
        }
        // A message's length starts with a zero byte, and a record of TLS never does.
        boolean isPlain = message.get(0) == 0;
        if (isPlain && message.limit() < message.getInt(0)) {
            return;
        }
        boolean isStartup = isPlain && message.getShort(Integer.BYTES) == PROTOCOL;
        started = isStartup || !isPlain;
        out.write(isStartup ? withoutZone(message.array()) : message.array());
        first.reset();
    }

    /** After the header come names and values, each ended by a NUL. */
    private static byte[] withoutZone(byte[] message) {
        byte[] rest = new String(message, HEADER, message.length - HEADER, ISO_8859_1)
                .replaceFirst("^((?:[^\0]*\0[^\0]*\0)*?)TimeZone\0[^\0]*\0", "$1")
                .getBytes(ISO_8859_1);
        return ByteBuffer.allocate(HEADER + rest.length)
                .putInt(HEADER + rest.length)
                .put(message, Integer.BYTES, Integer.BYTES)
                .put(rest)
                .array();
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }

    @Override
    public void close() throws IOException {
        out.close();
    }

    /** The driver makes this by its name, for connections without TLS. */
    public static final class PlainSockets extends WatchedSockets {
        @Override
        protected Socket newSocket() {
            return new Socket() {
                @Override
                public OutputStream getOutputStream() throws IOException {
                    return new ZonelessStartup(super.getOutputStream());
                }
            };
        }
    }

    /** The same for connections with it. Certificates are checked against sslrootcert, or else those that Java trusts. */
    public static final class TlsSockets extends WrappedFactory {
        public TlsSockets(Properties settings) throws PSQLException {
            factory = settings.getProperty("sslrootcert") == null
                            && settings.getProperty("sslmode", "").startsWith("verify")
                    ? (SSLSocketFactory) SSLSocketFactory.getDefault()
                    : new LibPQFactory(settings);
        }

        @Override
        public Socket createSocket(Socket plain, String host, int port, boolean autoClose) throws IOException {
            return new ForwardingTlsSocket(super.createSocket(plain, host, port, autoClose)) {
                @Override
                public OutputStream getOutputStream() throws IOException {
                    return new ZonelessStartup(super.getOutputStream());
                }
            };
        }
    }
}
