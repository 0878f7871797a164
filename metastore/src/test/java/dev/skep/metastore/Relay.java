package dev.skep.metastore;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Stands between Skep and the server, to note the calls and to break the connection at one of them. */
final class Relay implements AutoCloseable {
    /** A call starts with a version, a length and its name. */
    private static final int CALL = 0x80010001;

    private static final int NAME = 8;

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<String> calls = new CopyOnWriteArrayList<>();
    private final AtomicReference<@Nullable Fault> fault = new AtomicReference<>();
    private volatile boolean down;
    private volatile List<String> unknown = List.of();

    /**
     * @param delivered whether the server carries the call out, and only its answer is lost
     * @param action runs before the connection breaks
     */
    record Fault(String call, boolean delivered, Runnable action) {}

    Relay(int port) throws IOException {
        Thread.startVirtualThread(() -> {
            try {
                while (true) {
                    Socket near = listener.accept();
                    Thread.startVirtualThread(() -> serve(near, port));
                }
            } catch (IOException _) {
                // It has been closed.
            }
        });
    }

    String uri() {
        return "thrift://127.0.0.1:" + listener.getLocalPort();
    }

    List<String> calls() {
        return calls;
    }

    void breakAt(Fault next) {
        fault.set(next);
    }

    /** Misspells these calls, so that the server answers as one that does not have them. */
    void hide(String... names) {
        unknown = List.of(names);
    }

    void setDown(boolean isDown) {
        down = isDown;
    }

    private void serve(Socket near, int port) {
        try (near;
                Socket far = new Socket(InetAddress.getLoopbackAddress(), port)) {
            near.setTcpNoDelay(true);
            far.setTcpNoDelay(true);
            AtomicReference<@Nullable Fault> atAnswer = new AtomicReference<>();
            Thread.startVirtualThread(() -> answer(far, near, atAnswer));
            byte[] bytes = new byte[1 << 16];
            for (int count; (count = near.getInputStream().read(bytes)) > 0 && !down; ) {
                ByteBuffer header = ByteBuffer.wrap(bytes);
                if (count > NAME && header.getInt() == CALL) {
                    String name = new String(bytes, NAME, header.getInt(), UTF_8);
                    calls.add(name);
                    if (unknown.contains(name)) {
                        bytes[NAME] = '?';
                    }
                    Fault next = fault.get();
                    if (next != null && next.call().equals(name) && fault.compareAndSet(next, null)) {
                        if (!next.delivered()) {
                            next.action().run();
                            return;
                        }
                        atAnswer.set(next);
                    }
                }
                far.getOutputStream().write(bytes, 0, count);
            }
        } catch (IOException _) {
            // One side has hung up.
        }
    }

    private static void answer(Socket far, Socket near, AtomicReference<@Nullable Fault> atAnswer) {
        try (near) {
            byte[] bytes = new byte[1 << 16];
            for (int count; (count = far.getInputStream().read(bytes)) > 0; ) {
                Fault due = atAnswer.get();
                if (due != null) {
                    due.action().run();
                    return;
                }
                near.getOutputStream().write(bytes, 0, count);
            }
        } catch (IOException _) {
            // One side has hung up.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
