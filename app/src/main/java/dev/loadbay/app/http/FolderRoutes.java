package dev.loadbay.app.http;

import static dev.loadbay.app.http.Route.Need.SIGNED_IN;
import static dev.loadbay.app.http.Route.Need.UPLOADER;

import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.access.Accounts;
import dev.loadbay.workspace.access.Folders;
import dev.loadbay.workspace.access.Level;
import dev.loadbay.workspace.inboxes.Inboxes;
import dev.loadbay.workspace.state.Version;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Folders, and sharing them. */
final class FolderRoutes {
    private static final String ALL = "/api/folders";
    private static final String ONE = ALL + "/{id}";
    private static final String SHARING = "This folder's sharing";

    /** {@code level} is the caller's. Its editors may create tables on its {@code connections}. */
    record ListedFolder(String id, String name, List<String> connections, Level level, String version) {}

    record FolderRequest(String name, List<String> connections) {}

    record Grants(List<Folders.Grant> grants, String version) {}

    /** A {@code version} that was read with the grants may come back here, in place of the parameter. */
    record GrantsRequest(
            List<Folders.Grant> grants, @Nullable String version) {}

    /** A user or a group that a folder can be shared with. */
    record Holder(String id, String name, boolean group) {}

    private FolderRoutes() {}

    static List<Route> all() {
        return List.of(
                Route.get(ALL, "The folders that the caller may view.")
                        .needs(SIGNED_IN)
                        .givesPageOf(ListedFolder.class)
                        .by(call -> Page.of(
                                folders(call).list().stream()
                                        .flatMap(folder -> listed(call, folder).stream())
                                        .toList(),
                                call)),
                Route.post(ALL, "Add one.")
                        .takes(FolderRequest.class)
                        .gives(201, ListedFolder.class)
                        .by(call -> save(call, UUID.randomUUID().toString(), call.body(FolderRequest.class))),
                Route.put(ONE, "Change its name, or where its editors may create tables.")
                        .with(Call.VERSION)
                        .takes(FolderRequest.class)
                        .gives(200, ListedFolder.class)
                        .by(call -> {
                            FolderRequest wanted = call.body(FolderRequest.class);
                            return call.change("This folder", () -> edited(call).version(), () -> {
                                String before = edited(call).name();
                                ListedFolder saved = save(call, call.path("id"), wanted);
                                new Inboxes(call.workspace()).followFolder(before, saved.name());
                                return saved;
                            });
                        }),
                Route.delete(ONE, "Remove it. What was in it stays, for admins only.")
                        .with(Call.VERSION)
                        .does(call -> call.apply(
                                "This folder",
                                () -> edited(call).version(),
                                () -> folders(call).delete(call.path("id")))),
                Route.get(ONE + "/grants", "Who holds what in it.")
                        .needs(UPLOADER)
                        .gives(200, Grants.class)
                        .by(FolderRoutes::grants),
                Route.put(ONE + "/grants", "Share it with exactly these.")
                        .needs(UPLOADER)
                        .with(Call.VERSION)
                        .takes(GrantsRequest.class)
                        .does(FolderRoutes::share),
                Route.get("/api/holders", "The groups and users that a folder can be shared with.")
                        .needs(UPLOADER)
                        .givesPageOf(Holder.class)
                        .by(FolderRoutes::holders));
    }

    private static Folders folders(Call call) {
        return call.workspace().folders();
    }

    private static Folders.Folder edited(Call call) {
        call.permissions().require(Level.EDIT, call.path("id"), "this folder");
        return folders(call).get(call.path("id"));
    }

    private static Grants grants(Call call) {
        List<Folders.Grant> grants = folders(call).grants(edited(call).id());
        return new Grants(grants, Version.of(grants));
    }

    private static void share(Call call) {
        String id = edited(call).id();
        GrantsRequest wanted = call.body(GrantsRequest.class);
        call.apply(SHARING, () -> grants(call).version(), () -> {
            new Version(wanted.version()).check(SHARING, grants(call).version());
            folders(call).setGrants(id, wanted.grants());
        });
    }

    private static Optional<ListedFolder> listed(Call call, Folders.Folder folder) {
        return call.permissions()
                .levelIn(folder.id())
                .map(level -> new ListedFolder(
                        folder.id(),
                        folder.name(),
                        level == Level.EDIT ? folder.connections() : List.of(),
                        level,
                        folder.version()));
    }

    private static ListedFolder save(Call call, String id, FolderRequest request) {
        List<String> connections = request.connections().stream()
                .map(name -> name.equals(Connection.WAREHOUSE)
                        ? name
                        : call.workspace().connections().saved(name).name())
                .distinct()
                .toList();
        return listed(call, folders(call).save(id, request.name(), connections)).orElseThrow();
    }

    private static Page<Holder> holders(Call call) {
        Accounts accounts = call.workspace().accounts();
        return Page.of(
                Stream.concat(
                                accounts.groups().stream().map(group -> new Holder(group.id(), group.name(), true)),
                                accounts.list().stream().map(user -> new Holder(user.id(), user.name(), false)))
                        .toList(),
                call);
    }
}
