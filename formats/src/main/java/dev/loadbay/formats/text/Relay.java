package dev.loadbay.formats.text;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Passes what a chunk's worker has learned, such as the next line's number, to the worker of the chunk after it. A
 * worker that takes a chunk must pass something on or fail, or the others wait for ever.
 */
public final class Relay<T> {
    private final Map<Long, CompletableFuture<T>> batons = new ConcurrentHashMap<>();

    public Relay(T first) {
        baton(0).complete(first);
    }

    /** Waits for what the chunk before this one passes on, or throws what it failed with. */
    public T receive(long sequence) {
        try {
            return baton(sequence).join();
        } catch (CompletionException failed) {
            throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
        } finally {
            batons.remove(sequence);
        }
    }

    public void passOn(long sequence, T value) {
        baton(sequence + 1).complete(value);
    }

    public void fail(long sequence, Throwable failure) {
        baton(sequence + 1).completeExceptionally(failure);
    }

    private CompletableFuture<T> baton(long sequence) {
        return batons.computeIfAbsent(sequence, _ -> new CompletableFuture<>());
    }
}
