package dev.loadbay.core.convert;

import dev.loadbay.core.Json;
import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.type.DataType;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.core.json.JsonFactory;

/** The types that are held as bytes but do not take all text: enum labels, UUIDs, JSON and binary. */
final class CheckedTextConverter extends Converter {
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}");
    private static final JsonFactory JSON = Json.factory();

    private final DataType type;
    private final Set<String> labels;
    private final CellKind kind;
    private final Problem problem;
    private final ByteSink output = new ByteSink();

    CheckedTextConverter(DataType type, Context context) {
        super(context);
        this.type = type;
        labels = type instanceof DataType.Labels choices ? Set.copyOf(choices.labels()) : Set.of();
        kind = type == DataType.JSON ? CellKind.JSON : type == DataType.BINARY ? CellKind.BINARY : CellKind.TEXT;
        problem = switch (type) {
            case DataType.Simple.JSON -> Problem.NOT_JSON;
            case DataType.Simple.BINARY -> Problem.NOT_BASE64;
            case DataType.Simple.UUID -> Problem.NOT_A_UUID;
            default -> Problem.NOT_A_LABEL;
        };
    }

    @Override
    Column convert(Cells cells, long[] lines, int rowCount) {
        output.setSize(0);
        long[] spans = new long[rowCount];
        Cells pending = new Cells(cells.bytes(), spans);
        for (int row = 0; row < rowCount; row++) {
            long span = cells.spans()[row];
            int start = output.size();
            if (span != Cells.NULL && !Cells.is(CellKind.ERROR, span) && write(cells.bytes(), span)) {
                observe(cells, lines, row);
                spans[row] = Cells.span(kind, start, output.size() - start);
            } else {
                unparsed(cells, lines, row, pending, problem);
            }
        }
        return new Cells(output.bytes(), spans);
    }

    /** Writes the cell as the type holds it. Returns false, having written nothing, if it does not fit. */
    private boolean write(byte[] bytes, long span) {
        if (kind != CellKind.TEXT && Cells.is(kind, span)) {
            output.write(bytes, Cells.start(span), Cells.length(span));
            return true;
        }
        String text = Cells.text(bytes, span);
        if (kind == CellKind.BINARY) {
            return writeDecoded(text.strip());
        }
        if (kind == CellKind.JSON && Cells.is(CellKind.STRING, span)) {
            StringBuilder quoted = new StringBuilder("\"");
            JsonStringEncoder.getInstance().quoteAsString(text, quoted);
            output.write(quoted.append('"').toString());
            return true;
        }
        String value = labels.contains(text) ? text : text.strip();
        boolean fits = kind == CellKind.JSON
                ? isJson(value)
                : type == DataType.UUID ? UUID_TEXT.matcher(value).matches() : labels.contains(value);
        if (fits) {
            output.write(type == DataType.UUID ? canonicalUuid(value) : value);
        }
        return fits;
    }

    private static String canonicalUuid(String text) {
        String digits = text.replace("-", "");
        return new java.util.UUID(
                        HexFormat.fromHexDigitsToLong(digits, 0, 16), HexFormat.fromHexDigitsToLong(digits, 16, 32))
                .toString();
    }

    private boolean writeDecoded(String base64) {
        try {
            output.write(Base64.getDecoder().decode(base64));
            return true;
        } catch (IllegalArgumentException _) {
            return false;
        }
    }

    private static boolean isJson(String text) {
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), text)) {
            return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
        } catch (JacksonException _) {
            return false;
        }
    }
}
