package dev.loadbay.core.batch;

import java.util.List;

/** Converted rows, a column for each of the plan's. They are valid until their worker takes its next batch. */
public record Rows(int count, List<Column> columns) {}
