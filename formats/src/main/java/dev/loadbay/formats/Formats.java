package dev.loadbay.formats;

import static java.util.function.Predicate.not;

import dev.loadbay.core.Code;
import dev.loadbay.core.FileKind;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Scratch;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.plan.Names;
import dev.loadbay.core.read.Content;
import dev.loadbay.core.read.Format;
import dev.loadbay.core.read.Input;
import dev.loadbay.formats.unpack.Compression;
import dev.loadbay.formats.unpack.PlainContent;
import dev.loadbay.formats.unpack.ZipArchive;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens any file: it unpacks it, and lets its content decide the format. */
public final class Formats implements Input.Opener {
    private static final int HEAD_SIZE = 1 << 16;
    private static final Pattern DOCUMENT_PART =
            Pattern.compile("(?i)\\[Content_Types]\\.xml|mimetype|xl[/\\\\]workbook\\.\\w+");

    private static final Pattern CLUTTER =
            Pattern.compile("(?i)(.*/)?(__MACOSX/.*|\\.[^/]*|~\\$[^/]*|(read[_ -]?me|licen[cs]e)[^/]*\\.txt)");

    private final List<Format> formats;

    /** Formats are asked in this order. The last is plain text, which takes whatever is not known to be foreign. */
    public Formats(List<Format> formats) {
        this.formats = formats;
    }

    @Override
    public Input open(Path file, String name, Options options, Job job) throws IOException {
        Opened input = new Opened(options, job);
        try {
            input.addFile(new PlainContent(file, name));
            return input;
        } catch (IOException | RuntimeException failure) {
            input.close();
            throw failure;
        }
    }

    /** The commonest come first, which is the reverse of the order in which they are asked. */
    @Override
    public List<FileKind> kinds() {
        return formats.reversed().stream()
                .flatMap(format -> format.kinds().stream())
                .toList();
    }

    private boolean endsLikeData(String entry) {
        String unpacked = entry.replaceFirst("(?i)\\.(gz|zst)$", "");
        return kinds().stream().anyMatch(kind -> kind.isEndingOf(unpacked));
    }

    private Format formatOf(Content content, Options options) throws IOException {
        byte[] head = content.head(HEAD_SIZE);
        if (head.length == 0) {
            throw new Refusal(Code.EMPTY_FILE, "The file is empty. Export or download it again.");
        }
        String chosen = options.find(Option.FORMAT).orElse(null);
        if (chosen != null) {
            return formats.stream()
                    .filter(format -> format.kinds().stream().anyMatch(kind -> kind.isNamed(chosen)))
                    .findFirst()
                    .orElseThrow(() -> new Refusal(
                            Code.USAGE,
                            "--format cannot be " + Words.quoted(chosen) + ": use one of " + FileKind.list(kinds())
                                    + "."));
        }
        for (Format format : formats.subList(0, formats.size() - 1)) {
            if (format.recognises(content, head)) {
                return format;
            }
        }
        ForeignFiles.refuse(head);
        return formats.getLast();
    }

    private final class Opened implements Input {
        private final Options options;
        private final Job job;
        private final Scratch scratch = new Scratch();
        private final List<Part> parts = new ArrayList<>();
        private @Nullable ZipArchive archive;

        Opened(Options options, Job job) {
            this.options = options;
            this.job = job;
        }

        void addFile(Content file) throws IOException {
            Content content = unpacked(file);
            if (ZipArchive.isZip(content.head(4))) {
                ZipArchive zip = new ZipArchive(
                        content.file(), content.name().matches("(?i).*\\.xls[xm]") ? "xlsx" : "zip", options);
                archive = zip;
                if (zip.entries().stream()
                        .noneMatch(entry -> DOCUMENT_PART.matcher(entry).matches())) {
                    addEntries(zip);
                    return;
                }
            }
            addSheets(content, "");
        }

        private void addEntries(ZipArchive zip) throws IOException {
            zip.checkWhole();
            List<String> files = zip.entries().stream()
                    .filter(entry -> !CLUTTER.matcher(entry).matches())
                    .toList();
            List<String> data = files.size() == 1
                    ? files
                    : files.stream().filter(entry -> endsLikeData(entry)).toList();
            if (data.isEmpty()) {
                throw new Refusal(
                        Code.UNSUPPORTED_FORMAT,
                        "The zip holds no file that ends like a data file"
                                + (files.isEmpty() ? "" : ", only " + Words.quotedList(files))
                                + ". Unpack it, and import the file that you want.");
            }
            for (String entry : data) {
                Content content = zip.content(entry, scratch, job);
                try {
                    addSheets(unpacked(content), entry);
                } catch (Refusal refusal) {
                    // One refused entry does not stop the others.
                    parts.add(new Part(content.name(), entry, "", "", (_, _) -> {
                        throw refusal;
                    }));
                }
            }
            noteUnread(files.stream().filter(not(Set.copyOf(data)::contains)).toList());
        }

        private void noteUnread(List<String> entries) {
            if (!entries.isEmpty()) {
                String note = "The zip's entries that do not end like data files are not read: "
                        + Words.quotedList(entries) + ".";
                parts.replaceAll(part -> new Part(
                        part.fileName(),
                        part.entry(),
                        part.sheet(),
                        part.suffix(),
                        (settings, work) -> new NotedSource(part.opener().open(settings, work), note)));
            }
        }

        private Content unpacked(Content content) throws IOException {
            Optional<Compression> compression = Compression.of(content.head(4));
            return compression.isEmpty() ? content : compression.get().unpack(content, options, scratch, job);
        }

        private void addSheets(Content content, String entry) throws IOException {
            Format format = formatOf(content, options);
            List<String> sheets = format.chosenSheets(content, options);
            if (sheets.size() <= 1) {
                parts.add(new Part(
                        content.name(), entry, "", "", (settings, work) -> format.open(content, settings, work)));
                return;
            }
            Names suffixes = new Names(Integer.MAX_VALUE);
            for (String sheet : sheets) {
                String suffix = suffixes.claim(Names.snakeCase("x " + sheet).substring(1));
                parts.add(new Part(
                        content.name(),
                        entry,
                        sheet,
                        suffix,
                        (settings, work) -> format.open(
                                content, settings.without(Option.SHEET).with(Option.SHEET, sheet), work)));
            }
        }

        @Override
        public List<Part> parts() {
            return parts;
        }

        @Override
        public void close() throws IOException {
            try (scratch) {
                if (archive != null) {
                    archive.close();
                }
            }
        }
    }
}
