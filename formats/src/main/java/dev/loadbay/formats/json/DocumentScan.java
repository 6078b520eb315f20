package dev.loadbay.formats.json;

import dev.loadbay.core.Job;
import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.BatchBuilder;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.read.Scan;
import java.io.IOException;
import java.util.Collections;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamLocation;

/** Scans the elements of an array, or objects that span lines. Workers take turns to parse, then convert in parallel. */
final class DocumentScan implements Scan {
    private final Reading reading;
    private final Outline outline;
    private final DocumentStream text;
    private final JsonParser parser;
    private long records;
    private long sequence;
    private boolean ended;

    DocumentScan(JsonText file, Reading reading, Outline outline, Job job) throws IOException {
        this.reading = reading;
        this.outline = outline;
        text = new DocumentStream(file, reading.syntax().longestRow, job);
        parser = reading.syntax().factory.createParser(ObjectReadContext.empty(), text);
    }

    @Override
    public Reader newReader() {
        BatchBuilder batch = new BatchBuilder(reading.width());
        RowParser rows = new RowParser(reading, batch);
        return () -> fill(batch, rows);
    }

    private synchronized @Nullable Batch fill(BatchBuilder batch, RowParser rows) throws IOException {
        if (ended) {
            return null;
        }
        ended = true;
        batch.clear();
        boolean more = true;
        try {
            while (more && !batch.isFull()) {
                more = advance();
                if (more) {
                    readRow(batch, rows);
                }
            }
        } catch (JacksonException failure) {
            throw reading.syntax().refusal(failure, parser);
        }
        ended = !more;
        return batch.build(sequence++, text.progress());
    }

    /** Moves to the first token of the next row, if there is one. */
    private boolean advance() throws IOException {
        if (records == 0 && outline.kind() != Outline.Kind.SEQUENCE) {
            skipEnvelope();
        }
        if (outline.kind() == Outline.Kind.OBJECT) {
            return records == 0;
        }
        JsonToken token = parser.nextToken();
        if (token == JsonToken.END_ARRAY && parser.streamReadContext().inRoot() && parser.nextToken() != null) {
            throw Syntax.trailingText(parser);
        }
        return token != null && token != JsonToken.END_ARRAY;
    }

    private void skipEnvelope() throws IOException {
        for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
            if (token.isStructStart() && parser.currentLocation().getByteOffset() >= outline.offset()) {
                return;
            }
        }
    }

    private void readRow(BatchBuilder batch, RowParser rows) throws IOException {
        TokenStreamLocation start = parser.currentTokenLocation();
        text.startRow(++records, start.getByteOffset());
        Flaw flaw = rows.read(parser);
        text.endRow(parser.currentLocation().getByteOffset());
        if (flaw == null) {
            rows.keep(records);
        } else {
            rows.drop();
            batch.add(new Flaw(flaw.reason(), "It starts at " + Syntax.place(start) + ". " + flaw.remedy())
                    .at(RawRow.of(records, Collections.singletonList(text.textOfRow()))));
        }
    }

    @Override
    public void close() throws IOException {
        try (text) {
            parser.close();
        }
    }
}
