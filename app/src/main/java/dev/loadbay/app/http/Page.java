package dev.loadbay.app.http;

import java.util.List;

/** A part of a list, and how long the whole list is. */
record Page<T>(List<T> items, long total) {
    static final int MOST = 1000;
    static final Route.Parameter OFFSET = Route.Parameter.query("offset", "integer", "How many to skip.");
    static final Route.Parameter LIMIT =
            Route.Parameter.query("limit", "integer", "How many to give: 100 by default, and at most " + MOST + ".");

    static <T> Page<T> of(List<T> all, Call call) {
        return new Page<>(all.stream().skip(call.offset()).limit(call.limit()).toList(), all.size());
    }
}
