package dev.loadbay.duckdb;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.loadbay.core.type.DataType;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An ArrowArrayStream that DuckDB's threads pull from while one producer at a time fills it. Arrays that DuckDB has
 * released are filled again, and at most one waits, so memory does not grow with the file.
 */
final class ArrowStream implements AutoCloseable {
    private static final int CANCELLED = 125;
    private static final int GET_SCHEMA = 0;
    private static final int GET_NEXT = 1;
    private static final int GET_LAST_ERROR = 2;
    private static final int RELEASE_STREAM = 3;
    private static final int RELEASE_SCHEMA = 4;
    private static final int RELEASE_ARRAY = 5;

    private final Arena arena = Arena.ofShared();
    private final List<DataType> types;
    private final long[] callbacks = new long[RELEASE_ARRAY + 1];
    private final long[] schema;
    private final long errorText;
    private final long address;
    private final List<NativeArray> arrays = new ArrayList<>();
    private final Deque<NativeArray> released = new ArrayDeque<>();
    private @Nullable NativeArray waiting;
    private boolean ended;
    private boolean broken;

    /** Its columns are named c0, c1 and so on. */
    ArrowStream(List<DataType> types) {
        this.types = types;
        try {
            MethodHandle call = MethodHandles.lookup()
                    .findVirtual(
                            ArrowStream.class,
                            "call",
                            MethodType.methodType(long.class, int.class, long.class, long.class))
                    .bindTo(this);
            // Linking each shape of function takes milliseconds. This one serves all six, because the C calling
            // conventions pass both arguments and the result in registers, where an unused one does no harm.
            FunctionDescriptor shape = FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG);
            Arrays.setAll(
                    callbacks,
                    which -> Linker.nativeLinker()
                            .upcallStub(MethodHandles.insertArguments(call, 0, which), shape, arena)
                            .address());
        } catch (ReflectiveOperationException impossible) {
            throw new IllegalStateException(impossible);
        }
        long[] children = IntStream.range(0, types.size())
                .mapToLong(i -> CStructs.allocate(
                        arena,
                        CStructs.schema(
                                text(ArrowLayout.format(types.get(i))),
                                text("c" + i),
                                0,
                                0,
                                callbacks[RELEASE_SCHEMA])))
                .toArray();
        schema = CStructs.schema(
                text("+s"), text(""), children.length, CStructs.allocate(arena, children), callbacks[RELEASE_SCHEMA]);
        errorText = text("The load was dropped");
        address = CStructs.allocate(
                arena,
                CStructs.stream(
                        callbacks[GET_SCHEMA],
                        callbacks[GET_NEXT],
                        callbacks[GET_LAST_ERROR],
                        callbacks[RELEASE_STREAM]));
    }

    private long text(String value) {
        return arena.allocateFrom(value).address();
    }

    long address() {
        return address;
    }

    /** Called by DuckDB, on any of its threads. An exception that left this method would end the process. */
    @SuppressWarnings("UnusedMethod")
    private long call(int which, long struct, long out) {
        try {
            switch (which) {
                case GET_SCHEMA -> CStructs.write(out, 0, schema);
                case GET_NEXT -> {
                    return next(out);
                }
                case GET_LAST_ERROR -> {
                    return errorText;
                }
                case RELEASE_STREAM -> CStructs.write(struct, CStructs.STREAM_RELEASE, 0);
                case RELEASE_SCHEMA -> CStructs.write(struct, CStructs.SCHEMA_RELEASE, 0);
                default -> release(struct);
            }
            return 0;
        } catch (Throwable _) {
            breakOff();
            return CANCELLED;
        }
    }

    private synchronized int next(long out) throws InterruptedException {
        while (waiting == null && !ended && !broken) {
            wait();
        }
        if (broken) {
            return CANCELLED;
        }
        if (waiting == null) {
            CStructs.write(out, 0, new long[CStructs.ARRAY_FIELDS]);
        } else {
            waiting.export(out, callbacks[RELEASE_ARRAY]);
            waiting = null;
            notifyAll();
        }
        return 0;
    }

    private synchronized void release(long struct) {
        int id = (int) CStructs.read(struct, CStructs.ARRAY_PRIVATE_DATA);
        CStructs.write(struct, CStructs.ARRAY_RELEASE, 0);
        if (id >= 0) {
            released.push(arrays.get(id));
        }
    }

    /** An array to fill. */
    synchronized NativeArray emptyArray() {
        if (released.isEmpty()) {
            arrays.add(new NativeArray(arrays.size(), types, arena));
            return arrays.getLast();
        }
        released.element().clear();
        return released.pop();
    }

    /** Waits until DuckDB has taken the array before. Returns false if it will take no more. */
    synchronized boolean offer(NativeArray array) throws InterruptedException {
        while (waiting != null && !broken) {
            wait();
        }
        waiting = array;
        notifyAll();
        return !broken;
    }

    synchronized void end() {
        ended = true;
        notifyAll();
    }

    /** Makes both sides stop: DuckDB's statement fails, and offers are declined. */
    synchronized void breakOff() {
        broken = true;
        notifyAll();
    }

    /** Frees the memory and the callbacks, so DuckDB must be done with them: its connection must be closed. */
    @Override
    public void close() {
        arena.close();
    }
}
