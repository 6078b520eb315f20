package dev.loadbay.workspace.service;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Parsers;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a server allows. A request cannot change these.
 *
 * @param options the limits on each file and job
 * @param uploadSize in bytes; 0 for none
 * @param abandonedAfter how long an upload that no draft holds is kept after its last use
 * @param originalsKeptFor null for ever
 * @param queuedJobs how many jobs of a kind may wait
 */
public record ServerLimits(
        Options options,
        long uploadSize,
        Duration abandonedAfter,
        @Nullable Duration originalsKeptFor,
        long queuedJobs) {
    public static final String QUEUED_JOBS = "max-queued-jobs";
    public static final String UPLOAD_SIZE = "max-upload-size";
    public static final String KEEP_UPLOADS = "keep-uploads";
    public static final String KEEP_ORIGINALS = "keep-originals";
    private static final String FOREVER = "forever";

    /** By name, each limit's default. */
    public static Map<String, String> defaults() {
        Map<String, String> defaults = new LinkedHashMap<>(Map.of(UPLOAD_SIZE, "10GiB"));
        Option.all().stream()
                .filter(option -> option.group() == Option.Group.LIMITS)
                .forEach(option -> defaults.put(option.name(), requireNonNull(option.defaultText())));
        defaults.put(KEEP_UPLOADS, "24h");
        defaults.put(KEEP_ORIGINALS, FOREVER);
        defaults.put(QUEUED_JOBS, "1000");
        return defaults;
    }

    /** Reads limits by name, as they are typed. The others have their defaults. */
    public static ServerLimits of(Map<String, String> given) {
        Map<String, List<String>> options = new HashMap<>();
        given.forEach((name, text) -> {
            if (!defaults().containsKey(name)) {
                throw new Refusal(Code.USAGE, "There is no limit " + Words.quoted(name) + ".");
            }
            options.put(name, List.of(text));
        });
        options.keySet().removeAll(List.of(UPLOAD_SIZE, KEEP_UPLOADS, KEEP_ORIGINALS, QUEUED_JOBS));
        return new ServerLimits(
                Options.parse(options),
                parsed(UPLOAD_SIZE, given, size -> size.equals("0") ? 0 : Parsers.size(size)),
                parsed(KEEP_UPLOADS, given, Parsers::duration),
                given.getOrDefault(KEEP_ORIGINALS, FOREVER).equals(FOREVER)
                        ? null
                        : parsed(KEEP_ORIGINALS, given, ServerLimits::retention),
                parsed(QUEUED_JOBS, given, Parsers::positiveCount));
    }

    /** The other limits take 0 for none, and nobody should lose every original by that or by a missing unit. */
    public static Duration retention(String text) {
        if (!text.matches("0*[1-9]\\d{0,8}[smhd]")) {
            throw new IllegalArgumentException("use a time above 0 with its unit, such as 90d or 12h");
        }
        return Parsers.duration(text);
    }

    private static <T> T parsed(String name, Map<String, String> given, Function<String, T> parser) {
        return Parsers.parse(
                name, given.getOrDefault(name, requireNonNull(defaults().get(name))), parser);
    }

    /** A request's choices under these limits. */
    public Options under(@Nullable Map<String, List<String>> given) {
        Options chosen = Options.parse(requireNonNullElse(given, Map.of()));
        chosen.only(option -> option.group() == Option.Group.LIMITS)
                .values()
                .keySet()
                .forEach(name -> {
                    throw new Refusal(
                            Code.USAGE, "--" + name + " is a limit of the server's. Give it to loadbay serve.");
                });
        return options.over(chosen);
    }

    /** For work that someone is waiting for, where a busy database is better reported than waited out. */
    public Options impatient(Options chosen) {
        return chosen.with(
                Option.LOCK_TIMEOUT,
                Math.min(10, options.get(Option.LOCK_TIMEOUT).toSeconds()) + "s");
    }

    public Job newJob(Job.Listener listener, BooleanSupplier cancelled) {
        return new Job(listener, cancelled, options.get(Option.TIME_LIMIT));
    }

    public boolean allowsUpload(long size) {
        return uploadSize == 0 || size <= uploadSize;
    }

    public void checkUpload(long size) {
        if (!allowsUpload(size)) {
            throw uploadTooLarge();
        }
    }

    public Refusal uploadTooLarge() {
        return new Refusal(
                Code.UPLOAD_TOO_LARGE,
                "The file is larger than this server's limit of " + Words.size(uploadSize)
                        + ". Compress it, or have an admin raise --max-upload-size.");
    }
}
