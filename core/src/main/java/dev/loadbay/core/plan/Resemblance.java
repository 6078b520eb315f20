package dev.loadbay.core.plan;

import java.util.stream.IntStream;

/** Whether two column names may be the same column renamed. It works on {@link Names#essence}s. */
final class Resemblance {
    private static final int SHORTEST_PART = 2;

    private Resemblance() {}

    static boolean sharesAnEnd(String one, String other) {
        String shorter = one.length() <= other.length() ? one : other;
        String longer = one.length() <= other.length() ? other : one;
        return shorter.length() >= SHORTEST_PART && (longer.startsWith(shorter) || longer.endsWith(shorter));
    }

    /** One contains the other, or a third of its letters at most would have to change. */
    static boolean isNear(String one, String other) {
        int shorter = Math.min(one.length(), other.length());
        int allowed = Math.max(one.length(), other.length()) / 3;
        if (shorter >= SHORTEST_PART && (one.contains(other) || other.contains(one))) {
            return true;
        }
        return Math.abs(one.length() - other.length()) <= allowed && edits(one, other) <= allowed;
    }

    /** Letters to add, drop, change or swap with their neighbour. */
    private static int edits(String one, String other) {
        int[] older = new int[other.length() + 1];
        int[] old = IntStream.rangeClosed(0, other.length()).toArray();
        for (int i = 1; i <= one.length(); i++) {
            int[] row = new int[old.length];
            row[0] = i;
            for (int j = 1; j < row.length; j++) {
                row[j] = Math.min(
                        Math.min(old[j], row[j - 1]) + 1,
                        old[j - 1] + (one.charAt(i - 1) == other.charAt(j - 1) ? 0 : 1));
                if (i > 1
                        && j > 1
                        && one.charAt(i - 1) == other.charAt(j - 2)
                        && one.charAt(i - 2) == other.charAt(j - 1)) {
                    row[j] = Math.min(row[j], older[j - 2] + 1);
                }
            }
            older = old;
            old = row;
        }
        return old[other.length()];
    }
}
