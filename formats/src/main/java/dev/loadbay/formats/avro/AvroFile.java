package dev.loadbay.formats.avro;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Limits;
import dev.loadbay.formats.typed.Damage;
import dev.loadbay.formats.typed.JsonRules;
import dev.loadbay.formats.typed.JsonSpeller;
import dev.loadbay.formats.typed.StoredColumn;
import dev.loadbay.formats.typed.TypedFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.jspecify.annotations.Nullable;

/** An Avro file's columns, and the way to their rows. */
final class AvroFile implements TypedFile {
    /** The property of a field that gives its column's name, where Avro does not allow that name. */
    static final String COLUMN_NAME = "loadbay.name";

    private static final int NOT_IN_A_UNION = -1;

    /**
     * One step in reading a row: a column's value or, with no {@code schema}, the start of a flattened record.
     *
     * @param nullBranch which of its union's two branches is NULL
     * @param endColumn the column after its last one
     * @param nextIfNull the step after its last one
     */
    private record Step(int nullBranch, @Nullable Schema schema, int column, int endColumn, int nextIfNull) {}

    private final Path path;
    private final Options options;
    private final JsonRules rules;
    private final String codec;
    private final List<Field> fields = new ArrayList<>();
    private final List<Step> steps = new ArrayList<>();

    AvroFile(Path path, Options options) throws IOException {
        this.path = path;
        this.options = options;
        rules = new JsonRules(options);
        try (Container container = openContainer()) {
            codec = container.codec();
            add("", container.schema(), new ArrayList<>());
        } catch (Damage damage) {
            throw Damage.refusal("Avro", "in its header", damage);
        }
    }

    private Container openContainer() throws IOException {
        Container container = new Container(path, options);
        try {
            container.readHeader();
            return container;
        } catch (IOException | RuntimeException failure) {
            container.close();
            throw Damage.refusal("Avro", "in its header", failure);
        }
    }

    /** {@code within} holds the records that are being flattened. One that holds itself stays nested. */
    private void add(String name, Schema declared, List<String> within) {
        int nullBranch = nullBranch(declared);
        Schema schema =
                nullBranch == NOT_IN_A_UNION ? declared : declared.getTypes().get(1 - nullBranch);
        int column = fields.size();
        int step = steps.size();
        steps.add(new Step(nullBranch, schema, column, column + 1, step + 1));
        boolean opens = schema.getType() == Schema.Type.RECORD
                && (within.isEmpty()
                        || (options.has(Option.FLATTEN)
                                && !schema.getFields().isEmpty()
                                && !within.contains(schema.getFullName())));
        if (!opens) {
            fields.add(new Field(within.isEmpty() ? "value" : name, Meanings.meaning(schema)));
            Limits.checkColumns(fields.size(), options);
            return;
        }
        rules.checkDepth(within.size());
        String prefix = within.isEmpty() ? "" : name + ".";
        within.add(schema.getFullName());
        for (Schema.Field field : schema.getFields()) {
            add(prefix + requireNonNullElse(field.getProp(COLUMN_NAME), field.name()), field.schema(), within);
        }
        within.removeLast();
        steps.set(step, new Step(nullBranch, null, column, fields.size(), steps.size()));
    }

    /** A union of one type, with or without NULL, is that type. Any other union is nested. */
    private static int nullBranch(Schema schema) {
        if (!schema.isUnion()) {
            return NOT_IN_A_UNION;
        }
        List<Schema.Type> types =
                schema.getTypes().stream().map(Schema::getType).toList();
        return types.size() == 1 ? 1 : types.size() == 2 ? types.indexOf(Schema.Type.NULL) : NOT_IN_A_UNION;
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public Map<String, Object> details() {
        Map<String, Object> details = new LinkedHashMap<>();
        details.put("format", "avro");
        details.put("codec", codec);
        return details;
    }

    @Override
    public Cursor open() throws IOException {
        return new RecordCursor();
    }

    private final class RecordCursor implements Cursor {
        private final ValueReader values = new ValueReader(new JsonSpeller(rules), Limits.rowSize(options));
        private final Step[] program = steps.toArray(Step[]::new);
        private final Container container = openContainer();
        private long rowsRead;

        RecordCursor() throws IOException {}

        @Override
        public int read(List<StoredColumn> columns, int most) {
            int count = 0;
            try {
                BinaryDecoder record;
                for (long bytes = 0;
                        count < most && bytes < BATCH_BYTES && (record = container.nextRecord()) != null;
                        count++) {
                    values.startRow(rowsRead + count + 1);
                    readRow(record, columns, count);
                    bytes += values.rowSize();
                }
                container.checkUnpackedSize();
            } catch (IOException | RuntimeException failure) {
                throw Damage.refusal("Avro", "at row " + (rowsRead + count + 1), failure);
            }
            rowsRead += count;
            return count;
        }

        private void readRow(BinaryDecoder record, List<StoredColumn> columns, int row) throws IOException {
            for (int next = 0; next < program.length; ) {
                Step step = program[next++];
                if (step.nullBranch() != NOT_IN_A_UNION && branch(record) == step.nullBranch()) {
                    for (int column = step.column(); column < step.endColumn(); column++) {
                        columns.get(column).setNull(row);
                    }
                    next = step.nextIfNull();
                } else if (step.schema() != null) {
                    values.read(record, step.schema(), columns.get(step.column()), row);
                }
            }
        }

        private static int branch(BinaryDecoder record) throws IOException {
            int branch = record.readIndex();
            Damage.unless(branch == 0 || branch == 1, "a value is of none of its field's types");
            return branch;
        }

        @Override
        public double progress() {
            return container.progress();
        }

        @Override
        public void close() throws IOException {
            container.close();
        }
    }
}
