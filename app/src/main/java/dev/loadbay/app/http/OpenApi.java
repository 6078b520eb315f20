package dev.loadbay.app.http;

import static com.github.victools.jsonschema.generator.Option.DEFINITIONS_FOR_ALL_OBJECTS;
import static com.github.victools.jsonschema.generator.Option.FLATTENED_ENUMS_FROM_TOSTRING;
import static com.github.victools.jsonschema.generator.Option.PLAIN_DEFINITION_KEYS;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.github.victools.jsonschema.generator.CustomPropertyDefinition;
import com.github.victools.jsonschema.generator.OptionPreset;
import com.github.victools.jsonschema.generator.SchemaBuilder;
import com.github.victools.jsonschema.generator.SchemaGenerationContext;
import com.github.victools.jsonschema.generator.SchemaGenerator;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfig;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfigBuilder;
import com.github.victools.jsonschema.generator.SchemaVersion;
import com.github.victools.jsonschema.generator.TypeScope;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import io.javalin.http.HttpStatus;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Describes routes as an OpenAPI 3.1 document. The schemas come from the records, and follow their nullness. */
final class OpenApi {
    private static final Pattern PATH_PARAMETER = Pattern.compile("\\{(\\w+)}");

    private final ObjectNode document = JsonNodeFactory.instance.objectNode();
    private final SchemaBuilder schemas = new SchemaGenerator(schemaRules()).buildMultipleSchemaDefinitions();

    private OpenApi() {}

    static ObjectNode describe(List<Route> routes) {
        OpenApi api = new OpenApi();
        ObjectNode document = api.document.put("openapi", "3.1.0");
        document.putObject("info").put("title", "Loadbay").put("version", "1");
        document.putArray("security").addObject().putArray("token");
        routes.forEach(api::add);
        ObjectNode components = document.putObject("components");
        components
                .putObject("securitySchemes")
                .putObject("token")
                .put("type", "http")
                .put("scheme", "bearer");
        components.set("schemas", api.schemas.collectDefinitions("components/schemas"));
        return document;
    }

    private static SchemaGeneratorConfig schemaRules() {
        SchemaGeneratorConfigBuilder rules = new SchemaGeneratorConfigBuilder(
                        SchemaVersion.DRAFT_2020_12, OptionPreset.PLAIN_JSON)
                .with(DEFINITIONS_FOR_ALL_OBJECTS, PLAIN_DEFINITION_KEYS, FLATTENED_ENUMS_FROM_TOSTRING);
        rules.forFields()
                .withIgnoreCheck(field -> field.getAnnotation(JsonUnwrapped.class) != null)
                .withRequiredCheck(
                        field -> !field.getRawMember().getAnnotatedType().isAnnotationPresent(Nullable.class))
                .withCustomDefinitionProvider((field, context) -> {
                    AnnotatedType type = field.getRawMember().getAnnotatedType();
                    ObjectNode schema = field.isFakeContainerItemScope() ? null : container(type);
                    return schema == null ? null : new CustomPropertyDefinition(schema);
                });
        rules.forTypesInGeneral().withTypeAttributeOverride(OpenApi::flatten);
        return rules.build();
    }

    /** A record has the properties of its unwrapped component too. */
    private static void flatten(ObjectNode schema, TypeScope type, SchemaGenerationContext context) {
        for (Field field : type.getType().getErasedType().getDeclaredFields()) {
            if (field.isAnnotationPresent(JsonUnwrapped.class)) {
                schema.withArrayProperty("allOf")
                        .add(context.createDefinition(context.getTypeContext().resolve(field.getType())));
            }
        }
    }

    /** The generator does not see the nullness of what lists and maps hold, so those of plain values are spelled out. Else null. */
    private static @Nullable ObjectNode container(AnnotatedType type) {
        if (!(type instanceof AnnotatedParameterizedType container)) {
            return null;
        }
        AnnotatedType[] arguments = container.getAnnotatedActualTypeArguments();
        AnnotatedType held = arguments[arguments.length - 1];
        ObjectNode item = held.getType() == String.class || held.getType() == Object.class
                ? JsonNodeFactory.instance.objectNode()
                : container(held);
        if (item == null) {
            return null;
        }
        if (held.isAnnotationPresent(Nullable.class)) {
            item.putArray("type").add("string").add("null");
        } else if (held.getType() == String.class) {
            item.put("type", "string");
        }
        boolean isMap = arguments.length == 2;
        return JsonNodeFactory.instance
                .objectNode()
                .put("type", isMap ? "object" : "array")
                .set(isMap ? "additionalProperties" : "items", item);
    }

    private void add(Route route) {
        ObjectNode operation = document.withObjectProperty("paths")
                .withObjectProperty(route.path)
                .putObject(route.method.name().toLowerCase(Locale.ROOT))
                .put("summary", route.summary);
        operation.put("x-needs", Words.of(route.need));
        if (route.need == Route.Need.NOTHING) {
            operation.putArray("security");
        }
        Stream<Route.Parameter> inPath = PATH_PARAMETER
                .matcher(route.path)
                .results()
                .map(found -> new Route.Parameter(found.group(1), "path", "string", true, ""));
        Stream.concat(inPath, route.parameters.stream()).forEach(parameter -> {
            ObjectNode described = operation
                    .withArrayProperty("parameters")
                    .addObject()
                    .put("name", parameter.name())
                    .put("in", parameter.in())
                    .put("required", parameter.required());
            if (!parameter.description().isEmpty()) {
                described.put("description", parameter.description());
            }
            described.putObject("schema").put("type", parameter.type());
        });
        route.accepted.forEach(body ->
                describe(body, operation.withObjectProperty("requestBody").put("required", true)));
        ObjectNode responses = operation.putObject("responses");
        route.replies.forEach((status, body) -> {
            ObjectNode response = responses
                    .putObject(status.toString())
                    .put("description", HttpStatus.forStatus(status).getMessage());
            body.ifPresent(content -> describe(content, response));
        });
        describe(
                new Route.Body(ProblemDetails.MEDIA_TYPE, ProblemDetails.class, null),
                responses.putObject("default").put("description", "Refused or failed"));
    }

    private void describe(Route.Body body, ObjectNode holder) {
        ObjectNode content = holder.withObjectProperty("content").putObject(body.mediaType());
        Class<?> type = body.type();
        if (type != null) {
            content.set(
                    "schema",
                    body.items() == null
                            ? schemas.createSchemaReference(type)
                            : schemas.createSchemaReference(type, body.items()));
        } else if (body.equals(Route.Body.FORM)) {
            describeForm(content.putObject("schema").put("type", "object"));
        }
    }

    private static void describeForm(ObjectNode form) {
        form.putArray("required").add(ImportForm.FILE);
        ObjectNode fields = form.putObject("properties");
        fields.putObject(ImportForm.FILE).put("type", "string").put("format", "binary");
        fields.putObject(ImportForm.CONNECTION).put("type", "string").put("description", "A saved connection's name.");
        Option.all().stream()
                .filter(option -> option.group() != Option.Group.LIMITS)
                .forEach(option -> fields.putObject(option.name())
                        .put("type", option.valueLabel() == null ? "boolean" : "string")
                        .put(
                                "description",
                                (option.valueLabel() == null ? "" : option.valueLabel() + ": ")
                                        + option.help()
                                        + (option.isRepeatable() ? " Repeatable." : "")));
    }
}
