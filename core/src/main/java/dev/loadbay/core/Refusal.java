package dev.loadbay.core;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * Stops a job and leaves everything as it was. The message is for the user: whole sentences that give the place, the
 * value and the way out. Whoever shows it adds the file's name.
 */
public final class Refusal extends RuntimeException {
    private final Code code;
    private final List<Question> questions;

    public Refusal(Code code, String message) {
        this(code, message, null);
    }

    public Refusal(Code code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
        this.questions = List.of();
    }

    /** A refusal that the user lifts by answering these questions, of which there is at least one. */
    public Refusal(List<Question> questions) {
        super(questions.stream().map(Question::withAnswers).collect(joining("\n")));
        this.code = questions.getFirst().code();
        this.questions = List.copyOf(questions);
    }

    /** Words any failure as a refusal, so that no user meets a stack trace. */
    public static Refusal of(Throwable failure) {
        return switch (failure) {
            case Refusal refusal -> refusal;
            case UncheckedIOException wrapper -> of(requireNonNull(wrapper.getCause()));
            case CompletionException wrapper when wrapper.getCause() != null -> of(wrapper.getCause());
            case NoSuchFileException missing ->
                new Refusal(Code.NOT_FOUND, "There is no such file or folder: " + missing.getFile(), missing);
            case AccessDeniedException denied ->
                new Refusal(Code.IO, "You lack the permission to use " + denied.getFile(), denied);
            case IOException io when meansFullDisk(io.getMessage()) -> fullDisk("", io.getMessage(), io);
            case InvalidPathException invalid ->
                new Refusal(Code.USAGE, "No file can have this path: " + invalid.getReason() + ".", invalid);
            case IOException io -> new Refusal(Code.IO, "Reading or writing failed: " + io.getMessage(), io);
            case OutOfMemoryError memory ->
                new Refusal(
                        Code.LIMIT,
                        "Loadbay ran out of memory: Java may use "
                                + Words.size(Runtime.getRuntime().maxMemory() >> 20 << 20)
                                + ". Give the machine or the container more or, if memory is free, allow more with LOADBAY_JAVA_OPTIONS=-Xmx4g.",
                        memory);
            default -> unforeseen(failure);
        };
    }

    /** Libraries wrap a full disk in failures of their own, as when they unpack their native code. */
    private static Refusal unforeseen(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (meansFullDisk(cause.getMessage())) {
                return fullDisk("", cause.getMessage(), failure);
            }
        }
        return new Refusal(
                Code.INTERNAL,
                "Loadbay met a fault of its own (" + failure + "). Run with LOADBAY_DEBUG=1 and report it.",
                failure);
    }

    /** Java gives no code for it, only the system's words. */
    public static boolean meansFullDisk(@Nullable String message) {
        return message != null
                && message.matches(
                        "(?is).*(no space left on device|not enough space on the disk|disk quota exceeded).*");
    }

    static Refusal fullDisk(String where, @Nullable String words, Throwable cause) {
        return new Refusal(
                Code.IO, "The disk " + where + "is full (" + words + "). Free some space, and try again.", cause);
    }

    public Code code() {
        return code;
    }

    public List<Question> questions() {
        return questions;
    }
}
