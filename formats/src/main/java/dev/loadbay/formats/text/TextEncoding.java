package dev.loadbay.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Content;
import dev.loadbay.core.read.LayoutChanged;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * The one rule for a text file's encoding. A BOM decides. Else it is UTF-8, if every byte fits. Else it is
 * Windows-1252, unless the detector library recognises another script. Text that it does not recognise, and that cannot be Western, is a question.
 *
 * @param bomLength how many bytes to skip
 * @param settled false while only the file's start has been seen to fit UTF-8
 */
public record TextEncoding(Charset charset, int bomLength, boolean settled) {
    private static final List<ByteOrderMark> BOMS = List.of(
            ByteOrderMark.UTF_8,
            ByteOrderMark.UTF_32LE,
            ByteOrderMark.UTF_32BE,
            ByteOrderMark.UTF_16LE,
            ByteOrderMark.UTF_16BE);

    /** The answers to choose from where the detector has none. KOI8-R reads any bytes, so there is always one. */
    private static final List<String> OFFERED = List.of(
            "windows-1251",
            "windows-31j",
            "GB18030",
            "x-windows-950",
            "x-windows-949",
            "windows-1253",
            "windows-1255",
            "windows-1256",
            "x-windows-874",
            "KOI8-R",
            "windows-1252");

    /** What the options and the file's start say. */
    public static TextEncoding of(Content content, Options options) throws IOException {
        byte[] head = content.head(4);
        Charset chosen = options.find(Option.ENCODING).orElse(null);
        for (ByteOrderMark bom : BOMS) {
            boolean present = head.length >= bom.length()
                    && Arrays.equals(head, 0, bom.length(), bom.getBytes(), 0, bom.length());
            if (present) {
                boolean agrees = chosen == null || bom.getCharsetName().startsWith(chosen.name());
                return new TextEncoding(
                        agrees ? Charset.forName(bom.getCharsetName()) : requireNonNull(chosen), bom.length(), true);
            }
        }
        return new TextEncoding(requireNonNullElse(chosen, UTF_8), 0, chosen != null);
    }

    /**
     * The failure for bytes that this encoding does not have. If the encoding is not settled, it has the pipeline start
     * again once {@code adopt} has been given the right one.
     */
    public RuntimeException misfit(String place, Content content, Adopter adopt) {
        return settled ? refusal(place) : new LayoutChanged(() -> adopt.adopt(notUtf8(content, place)));
    }

    /** Takes the encoding that the whole file has settled. */
    public interface Adopter {
        void adopt(TextEncoding encoding) throws IOException;
    }

    public Refusal refusal(String place) {
        return new Refusal(
                Code.ENCODING,
                "The text at " + place + " is not valid " + charset.name()
                        + ". Name the file's encoding with --encoding, or save it as UTF-8.");
    }

    /** The encoding of a file whose bytes at {@code place} are not UTF-8. */
    public static TextEncoding notUtf8(Content content, String place) throws IOException {
        ForeignText text = new ForeignText(content);
        if (text.isMostlyUtf8()) {
            throw new Question(
                            Code.ENCODING,
                            "The file is mostly UTF-8, but the text at " + place
                                    + " is not. It may be cut off, or joined from two files: correct that text if you can.",
                            Option.ENCODING.answer(
                                    "windows-1252", "read it all as Windows-1252, which garbles the UTF-8 letters"))
                    .refusal();
        }
        Charset detected = text.otherScript().orElse(null);
        if (detected == null && text.isNotWestern()) {
            throw whichScript(text, place).refusal();
        }
        return new TextEncoding(requireNonNullElse(detected, western()), 0, true);
    }

    static Charset western() {
        return Charset.forName("windows-1252");
    }

    private static Question whichScript(ForeignText text, String place) {
        List<Question.Answer> answers = new ArrayList<>();
        for (String name : OFFERED) {
            text.sample(Charset.forName(name))
                    .ifPresent(sample -> answers.add(Option.ENCODING.answer(name, "gives " + Words.quoted(sample))));
        }
        return new Question(
                Code.ENCODING,
                "The text at " + place + " is neither UTF-8 nor Western, and its encoding cannot be told for sure.",
                answers);
    }

    /** Whether a line break is a byte of its own, so that the file can be cut into lines before it is decoded. */
    private boolean keepsAscii() {
        return charset.canEncode()
                && Arrays.equals("\r\n".getBytes(charset), new byte[] {'\r', '\n'})
                && !charset.name().contains("2022");
    }

    /** The text after the BOM, as bytes that can be cut at line breaks. Each piece then goes through a {@link #recoder}. */
    public Content.Bytes open(Content content) throws IOException {
        Content.Bytes bytes = content.open();
        bytes.stream().skipNBytes(bomLength);
        if (keepsAscii()) {
            return bytes;
        }
        InputStream utf8 = ReaderInputStream.builder()
                .setReader(new InputStreamReader(bytes.stream(), charset.newDecoder()))
                .setCharset(UTF_8)
                .get();
        return new Content.Bytes(
                new ProxyInputStream(utf8) {
                    @Override
                    protected void handleIOException(IOException failure) throws IOException {
                        if (failure instanceof CharacterCodingException) {
                            throw refusal(
                                    "about " + Math.round(100 * bytes.progress().getAsDouble()) + "% of the file");
                        }
                        throw failure;
                    }
                },
                bytes.progress());
    }

    public Recoder recoder() {
        return new Recoder(keepsAscii() ? charset : UTF_8);
    }
}
