package dev.loadbay.app.http;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;

/** Reads a request's JSON into a record, and holds it to that record's nullness. */
final class Bodies {
    private static final JsonMapper MAPPER = JsonMapper.builderWithJackson2Defaults()
            .enable(
                    DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY,
                    DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
                    DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .annotationIntrospector(new RequiredPrimitives())
            .build();

    private Bodies() {}

    /** A refusal names the place of a fault and never repeats a value, which may be a password. */
    static <T extends Record> T read(byte[] json, Class<T> type) {
        try {
            T body = MAPPER.readValue(json, type);
            if (body == null) {
                throw new Refusal(Code.USAGE, "The request needs a JSON object.");
            }
            checkComponents(body);
            return body;
        } catch (DatabindException misfit) {
            String place = misfit.getPath().stream()
                    .map(JacksonException.Reference::getPropertyName)
                    .filter(Objects::nonNull)
                    .collect(joining("."));
            throw new Refusal(
                    Code.USAGE,
                    (place.isEmpty()
                                    ? "The request needs a JSON object."
                                    : "The request's " + Words.quoted(place)
                                            + " is unknown, missing or of the wrong type.")
                            + " See /api/openapi.json.",
                    misfit);
        } catch (JacksonException malformed) {
            throw new Refusal(Code.USAGE, "The request's body is not valid JSON.", malformed);
        }
    }

    private static void checkComponents(Record record) {
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            try {
                Method accessor = component.getAccessor();
                accessor.setAccessible(true);
                check(component.getName(), accessor.invoke(record), component.getAnnotatedType());
            } catch (ReflectiveOperationException failure) {
                throw Refusal.of(failure);
            }
        }
    }

    private static void check(String name, @Nullable Object value, AnnotatedType type) {
        if (value == null && !type.isAnnotationPresent(Nullable.class)) {
            throw new Refusal(Code.USAGE, "The request lacks a value in " + name + ". See /api/openapi.json.");
        }
        if (value instanceof Record record) {
            checkComponents(record);
        } else if (value != null && type instanceof AnnotatedParameterizedType container) {
            AnnotatedType[] arguments = container.getAnnotatedActualTypeArguments();
            Collection<?> items = value instanceof Map<?, ?> map ? map.values() : (Collection<?>) value;
            items.forEach(item -> check(name, item, arguments[arguments.length - 1]));
        }
    }

    /** A number or a flag that a request leaves out would otherwise be read as zero or false. */
    private static final class RequiredPrimitives extends JacksonAnnotationIntrospector {
        @Override
        public Boolean hasRequiredMarker(MapperConfig<?> config, AnnotatedMember member) {
            return member.getRawType().isPrimitive();
        }
    }
}
