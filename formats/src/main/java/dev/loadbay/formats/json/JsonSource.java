package dev.loadbay.formats.json;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Content;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.read.LayoutChanged;
import dev.loadbay.core.read.Scan;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.formats.text.TextEncoding;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A JSON file. Its columns are the keys of its first rows, until a later key has the whole file surveyed. */
final class JsonSource implements Source {
    private static final int ROWS_SAMPLED = 2_000;

    private final Content content;
    private final Options options;
    private final Job job;
    private final int chunkSize;
    private final Syntax syntax;
    private TextEncoding encoding;
    private boolean surveysAll;
    private Survey survey;

    private record Survey(Outline outline, List<List<String>> columns, Layout layout) {}

    JsonSource(Content content, Options options, Job job, int chunkSize) throws IOException {
        this.content = content;
        this.options = options;
        this.job = job;
        this.chunkSize = chunkSize;
        syntax = new Syntax(options);
        encoding = TextEncoding.of(content, options);
        survey = survey();
    }

    private Survey survey() throws IOException {
        while (true) {
            JsonText file = new JsonText(content, encoding, settled -> encoding = settled);
            try {
                Outline outline = Outline.of(file, syntax, options, job);
                List<List<String>> columns = findColumns(file, outline);
                return new Survey(outline, columns, describe(outline, columns));
            } catch (LayoutChanged otherEncoding) {
                otherEncoding.revise();
            }
        }
    }

    private List<List<String>> findColumns(JsonText file, Outline outline) throws IOException {
        KeyCensus census = new KeyCensus(options);
        long rows = 0;
        boolean hasObjects = false;
        try (Scan scan = scan(file, outline, new Reading(syntax, options, List.of(), census))) {
            Scan.Reader reader = scan.newReader();
            for (Batch batch;
                    (surveysAll || rows < ROWS_SAMPLED || census.isEmpty()) && (batch = reader.next()) != null; ) {
                job.checkpoint();
                rows += batch.rowCount() + batch.malformed().size();
                hasObjects |= batch.rowCount() > 0
                        || batch.malformed().stream()
                                .anyMatch(bad -> !bad.reason().equals(Flaw.NO_OBJECT.reason()));
            }
        }
        if (rows == 0) {
            throw new Refusal(Code.EMPTY_FILE, "The JSON array is empty, so there are no rows or columns to load.");
        }
        if (!hasObjects) {
            throw new Refusal(
                    Code.UNSUPPORTED_FORMAT,
                    "The JSON holds plain values or arrays, but no objects whose keys could name the columns."
                            + " Write each row as an object, such as {\"id\": 1}, or export the table as CSV.");
        }
        return census.columns();
    }

    private Layout describe(Outline outline, List<List<String>> columns) {
        Map<String, Object> details = new LinkedHashMap<>();
        details.put("format", outline.kind() == Outline.Kind.LINES ? "ndjson" : "json");
        details.put("encoding", encoding.charset().name());
        if (!outline.path().isEmpty()) {
            details.put("jsonPath", outline.path());
        }
        return new Layout(
                columns.stream()
                        .map(path -> SourceColumn.untyped(String.join(".", path)))
                        .toList(),
                Layout.Shape.RECORDS,
                details,
                outline.notes(),
                outline.questions());
    }

    @Override
    public Layout layout() {
        return survey.layout();
    }

    @Override
    public Scan scan() throws IOException {
        JsonText file = new JsonText(content, encoding, settled -> {
            encoding = settled;
            survey = survey();
        });
        return scan(file, survey.outline(), new Reading(syntax, options, survey.columns(), (_, _) -> {
            throw lateKey();
        }));
    }

    private Scan scan(JsonText file, Outline outline, Reading reading) throws IOException {
        return outline.kind() == Outline.Kind.LINES
                ? new LineScan(file, reading, chunkSize)
                : new DocumentScan(file, reading, outline, job);
    }

    private RuntimeException lateKey() {
        if (surveysAll) {
            return new Refusal(Code.FILE_CHANGED, "The file changed while it was read. Try again once it is complete.");
        }
        return new LayoutChanged(() -> {
            surveysAll = true;
            survey = survey();
        });
    }

    @Override
    public String place(long line) {
        return (survey.outline().kind() == Outline.Kind.LINES ? "line " : "record ") + line;
    }
}
