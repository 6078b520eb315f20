package dev.loadbay.duckdb;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The structs of Arrow's C data interface, whose fields are all 64 bits wide and so are written as rows of longs. */
final class CStructs {
    static final int SCHEMA_FIELDS = 9;
    static final int SCHEMA_RELEASE = 7;
    static final int ARRAY_FIELDS = 10;
    static final int ARRAY_RELEASE = 8;
    static final int ARRAY_PRIVATE_DATA = 9;
    static final int STREAM_RELEASE = 3;

    private static final long NULLABLE = 2;

    private CStructs() {}

    static long[] schema(long format, long name, int childCount, long children, long release) {
        return new long[] {format, name, 0, NULLABLE, childCount, children, 0, release, 0};
    }

    static long[] array(
            int rowCount,
            long nullCount,
            int bufferCount,
            long buffers,
            int childCount,
            long children,
            long release,
            long privateData) {
        return new long[] {rowCount, nullCount, 0, bufferCount, childCount, buffers, children, 0, release, privateData};
    }

    static long[] stream(long getSchema, long getNext, long getLastError, long release) {
        return new long[] {getSchema, getNext, getLastError, release, 0};
    }

    /** Writes fields, from the one at {@code first}, into the struct at an address. */
    static void write(long address, int first, long... fields) {
        MemorySegment.copy(
                fields, 0, at(address, first + fields.length), JAVA_LONG, (long) first * Long.BYTES, fields.length);
    }

    static long read(long address, int field) {
        return at(address, field + 1).getAtIndex(JAVA_LONG, field);
    }

    static long allocate(Arena arena, int fieldCount) {
        return arena.allocate((long) fieldCount * Long.BYTES, Long.BYTES).address();
    }

    static long allocate(Arena arena, long[] fields) {
        long address = allocate(arena, fields.length);
        write(address, 0, fields);
        return address;
    }

    private static MemorySegment at(long address, int fieldCount) {
        return MemorySegment.ofAddress(address).reinterpret((long) fieldCount * Long.BYTES);
    }
}
