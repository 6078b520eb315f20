package dev.loadbay.core.batch;

/**
 * A row that cannot be cut into the file's columns.
 *
 * @param reason finishes the sentence "The row …", and is the same for rows with the same fault
 * @param remedy a sentence with the way out
 */
public record MalformedRow(RawRow row, String reason, String remedy) {}
