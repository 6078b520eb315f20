package dev.loadbay.core.convert;

import java.util.Arrays;

/** The bad cells of one column in one batch. Reused, for one thread. */
public final class Misfits {
    private int[] rows = new int[0];
    private Problem[] problems = new Problem[0];
    private int count;

    void clear() {
        count = 0;
    }

    void add(int row, Problem problem) {
        if (count == rows.length) {
            rows = Arrays.copyOf(rows, count * 2 + 8);
            problems = Arrays.copyOf(problems, rows.length);
        }
        rows[count] = row;
        problems[count++] = problem;
    }

    public int count() {
        return count;
    }

    public int row(int index) {
        return rows[index];
    }

    public Problem problem(int index) {
        return problems[index];
    }
}
