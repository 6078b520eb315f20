package dev.loadbay.app.http;

import static java.util.Objects.requireNonNull;

import dev.loadbay.workspace.access.Permissions;
import io.javalin.http.HandlerType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One operation of the API. The server and the OpenAPI document are both made from these, so they cannot disagree. */
final class Route {
    /** Gives the reply's body, or null if there is none or it has been written. */
    interface Action {
        @Nullable
        Object run(Call call) throws IOException;
    }

    interface Effect {
        void run(Call call) throws IOException;
    }

    /** Who gets as far as the action. What they may do with a given table, upload or import is for {@link Permissions}. */
    enum Need {
        NOTHING,
        /** Anyone, once the server has accounts. Until then, the link's token. */
        WAY_IN,
        SIGNED_IN,
        /** Edit on some folder. */
        UPLOADER,
        ADMIN
    }

    /** {@code type} is JSON Schema's name for it. */
    record Parameter(String name, String in, String type, boolean required, String description) {
        static Parameter query(String name, String type, String description) {
            return new Parameter(name, "query", type, false, description);
        }

        Parameter mandatory() {
            return new Parameter(name, in, type, true, description);
        }
    }

    /** What a request or a reply holds: JSON of a {@code type}, with the type of its {@code items} if it is a page, or else bytes. */
    record Body(
            String mediaType,
            @Nullable Class<?> type,
            @Nullable Class<?> items) {
        static final String JSON = "application/json";
        static final Body FILE = new Body("application/octet-stream", null, null);
        static final Body FORM = new Body("multipart/form-data", null, null);

        static Body json(Class<?> type) {
            return new Body(JSON, type, null);
        }
    }

    final HandlerType method;
    final String path;
    final String summary;
    final List<Parameter> parameters = new ArrayList<>();
    final List<Body> accepted = new ArrayList<>();

    /** By status. The first is the usual one. */
    final Map<Integer, Optional<Body>> replies = new LinkedHashMap<>();

    Need need = Need.ADMIN;
    private @Nullable Action action;

    Route(HandlerType method, String path, String summary) {
        this.method = method;
        this.path = path;
        this.summary = summary;
    }

    static Route get(String path, String summary) {
        return new Route(HandlerType.GET, path, summary);
    }

    static Route post(String path, String summary) {
        return new Route(HandlerType.POST, path, summary);
    }

    static Route put(String path, String summary) {
        return new Route(HandlerType.PUT, path, summary);
    }

    static Route delete(String path, String summary) {
        return new Route(HandlerType.DELETE, path, summary);
    }

    /** A route is the admins' until this opens it further. */
    Route needs(Need least) {
        need = least;
        return this;
    }

    Route with(Parameter... more) {
        parameters.addAll(List.of(more));
        return this;
    }

    Route takes(Class<?> type) {
        return takes(Body.json(type));
    }

    Route takes(Body body) {
        accepted.add(body);
        return this;
    }

    Route gives(int status, Class<?> type) {
        return gives(status, Body.json(type));
    }

    Route gives(int status, @Nullable Body body) {
        replies.put(status, Optional.ofNullable(body));
        return this;
    }

    /** For an action that has nothing to reply. */
    Route does(Effect effect) {
        return gives(204, (Body) null).by(call -> {
            effect.run(call);
            return null;
        });
    }

    Route givesPageOf(Class<?> items) {
        return with(Page.OFFSET, Page.LIMIT).gives(200, new Body(Body.JSON, Page.class, items));
    }

    Route by(Action work) {
        action = work;
        return this;
    }

    Action action() {
        return requireNonNull(action);
    }
}
