package dev.loadbay.formats.parquet;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.formats.typed.Damage;
import dev.loadbay.formats.typed.JsonRules;
import dev.loadbay.formats.typed.JsonSpeller;
import dev.loadbay.formats.typed.Meaning;
import dev.loadbay.formats.typed.StoredColumn;
import dev.loadbay.formats.typed.TypedFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/** A Parquet file's columns, and the way to their rows. */
final class ParquetFile implements TypedFile {
    private final Path path;
    private final Options options;
    private final JsonRules rules;
    private final List<RowGroup> groups;
    private final List<Field> fields = new ArrayList<>();
    private final List<Node> nodes = new ArrayList<>();
    private final List<Node.Leaf> leaves;

    ParquetFile(Path path, Options options) throws IOException {
        this.path = path;
        this.options = options;
        rules = new JsonRules(options);
        FileMetaData footer = Footer.read(path);
        groups = requireNonNull(footer.getRow_groups()).stream()
                .filter(group -> group.getNum_rows() > 0)
                .toList();
        try {
            Node.Struct root = SchemaTree.of(requireNonNull(footer.getSchema()), rules);
            leaves = root.leaves();
            groups.forEach(this::checkColumns);
            addColumns("", root);
        } catch (RuntimeException failure) {
            throw Damage.refusal("Parquet", "in its footer", failure);
        }
    }

    private void checkColumns(RowGroup group) {
        Damage.unless(
                requireNonNull(group.getColumns()).stream()
                        .map(chunk -> requireNonNull(chunk.getMeta_data()).getType())
                        .toList()
                        .equals(leaves.stream().map(Node.Leaf::type).toList()),
                "its columns are not those of its schema");
    }

    private void addColumns(String prefix, Node.Struct struct) {
        for (int i = 0; i < struct.members().size(); i++) {
            String name = prefix + struct.names().get(i);
            Node member = struct.members().get(i);
            if (member instanceof Node.Struct inner && options.has(Option.FLATTEN)) {
                addColumns(name + ".", inner);
            } else {
                fields.add(new Field(name, member instanceof Node.Leaf leaf ? leaf.meaning() : Meaning.NESTED));
                nodes.add(member);
            }
        }
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public Map<String, Object> details() {
        return Map.of("format", "parquet");
    }

    @Override
    public Cursor open() throws IOException {
        return new GroupCursor();
    }

    /** Reads the row groups in turn, and holds one page of each leaf. */
    private final class GroupCursor implements Cursor {
        private final JsonSpeller json = new JsonSpeller(rules);
        private final PageFile pages = new PageFile(path, options);
        private final long totalRows =
                groups.stream().mapToLong(RowGroup::getNum_rows).sum();
        private final Iterator<RowGroup> later = groups.iterator();
        private final Map<Integer, LeafReader> plain = new LinkedHashMap<>();
        private final Map<Integer, NestedReader> nested = new LinkedHashMap<>();
        private int[] levels = {};
        private long rowsRead;
        private long leftInGroup;
        private int column;

        GroupCursor() throws IOException {}

        @Override
        public int read(List<StoredColumn> columns, int most) {
            try {
                if (leftInGroup == 0 && !startGroup()) {
                    return 0;
                }
                int count = readNested(columns, rowsInPages((int) Math.min(most, leftInGroup)));
                levels = levels.length < most ? new int[most] : levels;
                for (Map.Entry<Integer, LeafReader> leaf : plain.entrySet()) {
                    column = leaf.getKey();
                    leaf.getValue().readRows(columns.get(column), count, levels);
                }
                rowsRead += count;
                leftInGroup -= count;
                return count;
            } catch (IOException | RuntimeException failure) {
                String place = "in the column "
                        + Words.quoted(fields.get(column).name()) + ", from row " + (rowsRead + 1) + " on";
                throw Damage.refusal("Parquet", place, failure);
            }
        }

        private boolean startGroup() throws IOException {
            for (column = 0; rowsRead > 0 && column < nodes.size(); column++) {
                boolean more = plain.containsKey(column)
                        ? requireNonNull(plain.get(column)).entriesInPage() > 0
                        : requireNonNull(nested.get(column)).hasMore();
                Damage.unless(!more, "it has more values than there are rows");
            }
            column = 0;
            if (!later.hasNext()) {
                return false;
            }
            RowGroup group = later.next();
            leftInGroup = group.getNum_rows();
            Function<Node.Leaf, LeafReader> readers = leaf -> new LeafReader(
                    leaf,
                    pages,
                    requireNonNull(
                            requireNonNull(group.getColumns()).get(leaf.index()).getMeta_data()));
            for (int i = 0; i < nodes.size(); i++) {
                if (nodes.get(i) instanceof Node.Leaf leaf) {
                    plain.put(i, readers.apply(leaf));
                } else {
                    nested.put(i, new NestedReader(nodes.get(i), readers, json));
                }
            }
            return true;
        }

        /** A batch ends with the first page that does, so that each column's cells can stay in their page. */
        private int rowsInPages(int most) throws IOException {
            int count = most;
            long widestRow = 1;
            for (Map.Entry<Integer, LeafReader> leaf : plain.entrySet()) {
                column = leaf.getKey();
                count = Math.min(count, leaf.getValue().entriesInPage());
                Damage.unless(count > 0, "it has fewer values than there are rows");
                widestRow += leaf.getValue().width();
            }
            return Math.clamp(BATCH_BYTES / widestRow, 1, count);
        }

        private int readNested(List<StoredColumn> columns, int most) throws IOException {
            int count = nested.isEmpty() ? most : 0;
            for (long bytes = 0; count < most && bytes < BATCH_BYTES; count++) {
                json.startRow(rowsRead + count + 1);
                for (Map.Entry<Integer, NestedReader> value : nested.entrySet()) {
                    column = value.getKey();
                    bytes += value.getValue().readRow(columns.get(column), count);
                }
            }
            return count;
        }

        @Override
        public double progress() {
            return rowsRead / (double) totalRows;
        }

        @Override
        public void close() throws IOException {
            pages.close();
        }
    }
}
