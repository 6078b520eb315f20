package dev.loadbay.formats.csv;

import dev.loadbay.formats.grid.Header;
import dev.loadbay.formats.text.TextEncoding;

/**
 * Everything that a scan of a delimited file needs to know beforehand.
 *
 * @param pads whether short rows are filled with NULL
 * @param mostFields how many fields of a bad row are kept
 */
record CsvShape(TextEncoding encoding, Dialect dialect, Header header, boolean pads, int longestRow, int mostFields) {}
