package dev.loadbay.formats.text;

/** Lines of text as bytes. LF, CRLF and CR each end one. */
public final class Lines {
    private Lines() {}

    public static boolean isBreak(byte value) {
        return value == '\n' || value == '\r';
    }

    /** How many lines end before {@code end}. */
    public static int count(byte[] bytes, int start, int end) {
        int count = 0;
        for (int at = start; at < end; at++) {
            count += bytes[at] == '\r' || (bytes[at] == '\n' && (at == start || bytes[at - 1] != '\r')) ? 1 : 0;
        }
        return count;
    }

    /** Where the last line that ends before {@code end} is over, or 0. A CR at the very end may yet get its LF. */
    public static int afterLastBreak(byte[] bytes, int end) {
        int at = end > 0 && bytes[end - 1] == '\r' ? end - 1 : end;
        while (at > 0 && !isBreak(bytes[at - 1])) {
            at--;
        }
        return at;
    }
}
