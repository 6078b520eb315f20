package dev.loadbay.core;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Starts work on a thread of its own, which does not keep the process alive. */
public final class Background {
    private Background() {}

    public static <T> CompletableFuture<T> supply(String name, Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, Thread.ofPlatform().daemon().name("loadbay-" + name)::start);
    }

    public static CompletableFuture<Void> run(String name, Runnable work) {
        return CompletableFuture.runAsync(work, Thread.ofPlatform().daemon().name("loadbay-" + name)::start);
    }
}
