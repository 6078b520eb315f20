package dev.loadbay.formats.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.formats.Fuzzing;
import dev.loadbay.formats.Loaded;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.json.JsonMapper;

/** An input is a byte of options, a byte of chunk size, and the file, whose first line may be a JSON path. */
public class JsonFuzzTest {
    private static final List<String> SETTINGS = List.of("bad-rows=skip", "flatten", "all-text");
    private static final int ALL_TEXT_ONLY = 4;
    private static final int WITH_PATH = 8;
    private static final ObjectMapper JACKSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();
    private static final List<byte[]> SEEDS = Fuzzing.bytes(
            "\4\7[{\"a\":1,\"b\":\"x\\u00e9\\n\"},{\"b\":null,\"c\":[1,{\"d\":-2.5e3}]}]",
            "\4\40{\"a\":-10.25,\"b\":\"\303\251\",\"c\":true}\n{\"a\":0,\"b\":\"\\ud83d\\ude00\",\"c\":false}\r\n{\"a\":1,\"b\":\"\",\"c\":null}\n",
            "\1\20{\"at\":\"2026-03-31T08:30:00Z\",\"n\":12345678901234567890}\n{\"at\":\n{\"at\":null,\"n\":NaN}\n",
            "\2\3\357\273\277{\"count\":2,\"data\":{\"items\":[\n {\"a\":{\"b\":1,\"c\":{\"d\":2}}},\n {\"a\":null}\n]}}",
            "\10\11$.x[0].rows[*]\n{\"x\":[{\"rows\":[{\"a\":1}]}],\"y\":[{\"b\":2}]}",
            "\10\11/a~1b\n{\"a/b\":[{\"a\":1}],\"y\":[{\"b\":2}]}",
            "\0\5\377\376[\0{\0\"\0a\0\"\0:\0001\0}\0]\0");

    @Test
    void seedsGiveTables() throws IOException {
        for (byte[] seed : SEEDS) {
            assertThat(check(seed).refusal()).as(new String(seed, ISO_8859_1)).isNull();
        }
    }

    public static void fuzzerInitialize(String[] corpus) throws IOException {
        Fuzzing.writeSeeds(corpus[0], SEEDS);
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (input.length > 2) {
            check(input);
        }
    }

    private static Fuzzing.Result check(byte[] input) throws IOException {
        Options options = Fuzzing.options(input[0], SETTINGS, "format=json");
        String text = new String(input, ISO_8859_1);
        int start = (input[0] & WITH_PATH) == 0 ? 2 : Math.max(2, text.indexOf('\n', 2) + 1);
        options = start == 2 ? options : options.with(Option.JSON_PATH, text.substring(2, start - 1));
        byte[] file = Arrays.copyOfRange(input, start, input.length);
        Fuzzing.Result whole = Fuzzing.read(new JsonFormat(1 << 13), file, 10_000, options);
        Fuzzing.read(new JsonFormat(1 + (input[1] & 0xFF)), file, 1, options).assertSameAs(whole);
        if (whole.isTable() && (input[0] & 0xF) == ALL_TEXT_ONLY) {
            agreesWithJackson(file, whole.loaded());
        }
        return whole;
    }

    /** Compares the files that Jackson reads too, and that have no envelope. */
    private static void agreesWithJackson(byte[] file, Loaded loaded) throws IOException {
        List<JsonNode> values;
        try (JsonParser parser = JACKSON.createParser(file)) {
            values = JACKSON.readValues(parser, JsonNode.class).readAll();
        } catch (JacksonException | NumberFormatException _) {
            return;
        }
        List<JsonNode> rows = values.size() == 1 && values.getFirst().isArray()
                ? values.getFirst().valueStream().toList()
                : values;
        if (rows.size() < 2 || !rows.stream().allMatch(JsonNode::isObject)) {
            return;
        }
        assertThat(loaded.rows()).hasSameSizeAs(rows);
        List<String> keys = JsonFiles.headers(loaded);
        for (int row = 0; row < rows.size(); row++) {
            assertThat(keys)
                    .containsAll(rows.get(row).properties().stream()
                            .map(entry -> entry.getKey())
                            .toList());
            for (int column = 0; column < keys.size(); column++) {
                JsonNode expected = rows.get(row).path(keys.get(column));
                String cell = loaded.rows().get(row).get(column);
                if (expected.isMissingNode() || expected.isNull() || expected.isString()) {
                    assertThat(cell).isEqualTo(expected.stringValue(null));
                } else {
                    assertThat(JACKSON.readTree(cell)).isEqualTo(expected);
                }
            }
        }
    }
}
