package dev.loadbay.core;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonInclude;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Loadbay's own records as JSON: reports, and what it stores. A component that is null is left out. */
public final class Json {
    /** Stored records spell an enum by its name, keep their order and have no unknown keys, as under Jackson 2. */
    private static final JsonMapper MAPPER = JsonMapper.builder(factory())
            .configureForJackson2()
            .changeDefaultPropertyInclusion(
                    _ -> JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .changeDefaultVisibility(visible -> visible.withIsGetterVisibility(JsonAutoDetect.Visibility.NONE))
            .build();

    private Json() {}

    /** Studies these records now, which their first {@link #write} would otherwise wait for. */
    public static void prepare(Class<?>... types) {
        for (Class<?> type : types) {
            var _ = MAPPER.writerFor(type);
        }
    }

    /** Parsers that take values nested 1,000 deep. */
    public static JsonFactory factory() {
        return JsonFactory.builder()
                .streamReadConstraints(
                        StreamReadConstraints.builder().maxNestingDepth(1000).build())
                .build();
    }

    public static String write(Object value) {
        return MAPPER.writeValueAsString(value);
    }

    /** Equal values give equal text, whatever the order of their maps. */
    public static String writeSorted(Object value) {
        return MAPPER.writer()
                .with(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .writeValueAsString(value);
    }

    /** Throws a {@link JacksonException} for text that is not such a record. */
    public static <T> T read(String json, Class<T> type) {
        return MAPPER.readValue(json, type);
    }
}
