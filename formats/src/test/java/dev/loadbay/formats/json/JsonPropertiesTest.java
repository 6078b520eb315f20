package dev.loadbay.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.pipeline.Tuning;
import dev.loadbay.formats.Loaded;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

class JsonPropertiesTest extends JsonFiles {
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final List<String> PIECES =
            List.of("a", "A", " ", "\"", "\\", "\n", "é", "日", "📦", "\u2028", "}", ",");

    @Test
    void agreesWithTheTreeModelWhateverTheChunksAndThreads() throws IOException {
        for (int seed = 0; seed < 150; seed++) {
            Random random = new Random(seed);
            List<ObjectNode> rows = rows(random);
            Set<String> keys = new LinkedHashSet<>();
            rows.forEach(row -> row.propertyNames().forEach(keys::add));
            Loaded loaded = load(spell(rows, random).getBytes(UTF_8), random, "all-text");
            assertThat(headers(loaded)).as("seed " + seed).containsExactlyElementsOf(keys);
            assertThat(loaded.rows())
                    .as("seed " + seed)
                    .isEqualTo(rows.stream()
                            .map(row ->
                                    keys.stream().map(key -> cell(row.get(key))).toList())
                            .toList());
        }
    }

    @Test
    void aLineReadsAlikeOnTheFastPathAndInTheParser() throws IOException {
        String sound = "{\"a\":-10.25,\"b\": \"x é 0123456789\", \"c\":null,\"d\":true,\"e\":0,\"f\":false}";
        String marks = "{}[]\",:\\ \t.-+e019abfn";
        Random random = new Random(1);
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < 20_000; i++) {
            StringBuilder line = new StringBuilder(sound);
            int at = random.nextInt(1, sound.length());
            String mark = "" + marks.charAt(random.nextInt(marks.length()));
            lines.add(
                    i % 4 != 3
                            ? sound
                            : line.replace(at, at + random.nextInt(2), random.nextInt(9) == 0 ? "" : mark)
                                    .toString());
        }
        Loaded fast = read("f.ndjson", String.join("\n", lines), "all-text", "bad-rows=skip");
        // Only the parser takes a line that starts with a space.
        Loaded parsed = read("p.ndjson", " " + String.join("\n ", lines), "all-text", "bad-rows=skip");
        assertThat(fast.rows()).hasSizeBetween(16_000, 19_000).isEqualTo(parsed.rows());
    }

    @Test
    void damageGivesRowsOrACleanRefusal() throws IOException {
        for (int seed = 0; seed < 1000; seed++) {
            Random random = new Random(seed);
            byte[] bytes = spell(rows(random), random).getBytes(UTF_8);
            for (int hits = random.nextInt(4); hits > 0; hits--) {
                bytes[random.nextInt(bytes.length)] =
                        (byte) (random.nextBoolean() ? random.nextInt(256) : "{}[]\",:\n\\".charAt(random.nextInt(9)));
            }
            Refusal refusal;
            try {
                refusal = load(
                                Arrays.copyOf(
                                        bytes, random.nextBoolean() ? bytes.length : random.nextInt(bytes.length)),
                                random,
                                "bad-rows=skip",
                                random.nextBoolean() ? "flatten" : "all-text")
                        .refusal();
            } catch (Refusal thrown) {
                refusal = thrown;
            }
            if (refusal != null) {
                assertThat(refusal.code())
                        .as("seed " + seed + ": " + refusal)
                        .isNotIn(Code.INTERNAL, Code.IO, Code.FILE_CHANGED);
                assertThat(refusal.getMessage()).doesNotContain("Feature", "REDACTED");
            }
        }
    }

    private Loaded load(byte[] bytes, Random random, String... settings) throws IOException {
        return Loaded.read(
                new JsonFormat(1 + random.nextInt(300)),
                Files.write(folder.resolve("f.json"), bytes),
                new Tuning(1 + random.nextInt(3), 50, 0),
                Loaded.options(settings));
    }

    private static String cell(JsonNode value) {
        return value == null || value.isNull() ? null : value.isString() ? value.asString() : value.toString();
    }

    private static String spell(List<ObjectNode> rows, Random random) {
        ArrayNode array = MAPPER.createArrayNode().addAll(rows);
        return switch (random.nextInt(4)) {
            case 0 -> array.toString();
            case 1 -> MAPPER.createObjectNode().put("n", 1).set("rows", array).toPrettyString();
            case 2 -> rows.stream().map(JsonNode::toPrettyString).collect(joining("\n"));
            default -> rows.stream().map(JsonNode::toString).collect(joining(random.nextBoolean() ? "\n" : " \r\n"));
        };
    }

    private static List<ObjectNode> rows(Random random) {
        List<ObjectNode> rows = new ArrayList<>(List.of(object(random, 0).put("id", 1)));
        for (int more = 1 + random.nextInt(20); more > 0; more--) {
            rows.add(object(random, 0));
        }
        return rows;
    }

    private static ObjectNode object(Random random, int depth) {
        ObjectNode object = MAPPER.createObjectNode();
        for (int more = random.nextInt(5); more > 0; more--) {
            object.set(text(random, 2), value(random, depth + 1));
        }
        return object;
    }

    private static JsonNode value(Random random, int depth) {
        JsonNodeFactory nodes = MAPPER.getNodeFactory();
        return switch (random.nextInt(depth < 3 ? 7 : 5)) {
            case 0 -> nodes.nullNode();
            case 1 -> nodes.booleanNode(random.nextBoolean());
            case 2 -> nodes.numberNode(new BigInteger(random.nextInt(150), random));
            case 3 -> nodes.numberNode(random.nextGaussian());
            case 4 -> nodes.textNode(text(random, 8));
            case 5 -> nodes.arrayNode().add(value(random, depth + 1)).add(value(random, depth + 1));
            default -> object(random, depth);
        };
    }

    private static String text(Random random, int longest) {
        return random.ints(random.nextInt(longest + 1), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(joining());
    }
}
