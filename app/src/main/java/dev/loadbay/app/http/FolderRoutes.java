package dev.loadbay.app.http;

import static dev.loadbay.app.http.Route.Need.SIGNED_IN;
import static dev.loadbay.app.http.Route.Need.UPLOADER;

import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.access.Accounts;
import dev.loadbay.workspace.access.Folders;
import dev.loadbay.workspace.access.Level;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** Folders, and sharing them. */
final class FolderRoutes {
    private static final String ALL = "/api/folders";
    private static final String ONE = ALL + "/{id}";

    /** {@code level} is the caller's. Its editors may create tables on its {@code connections}. */
    record ListedFolder(String id, String name, List<String> connections, Level level) {}

    record FolderRequest(String name, List<String> connections) {}

    record Grants(List<Folders.Grant> grants) {}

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
                        .by(call -> save(call, UUID.randomUUID().toString())),
                Route.put(ONE, "Change its name, or where its editors may create tables.")
                        .takes(FolderRequest.class)
                        .gives(200, ListedFolder.class)
                        .by(call ->
                                save(call, folders(call).get(call.path("id")).id())),
                Route.delete(ONE, "Remove it. What was in it stays, for admins only.")
                        .does(call -> folders(call).delete(edited(call))),
                Route.get(ONE + "/grants", "Who holds what in it.")
                        .needs(UPLOADER)
                        .gives(200, Grants.class)
                        .by(call -> new Grants(folders(call).grants(edited(call)))),
                Route.put(ONE + "/grants", "Share it with exactly these.")
                        .needs(UPLOADER)
                        .takes(Grants.class)
                        .does(call -> folders(call)
                                .setGrants(edited(call), call.body(Grants.class).grants())),
                Route.get("/api/holders", "The groups and users that a folder can be shared with.")
                        .needs(UPLOADER)
                        .givesPageOf(Holder.class)
                        .by(FolderRoutes::holders));
    }

    private static Folders folders(Call call) {
        return call.workspace().folders();
    }

    private static String edited(Call call) {
        call.permissions().require(Level.EDIT, call.path("id"), "this folder");
        return folders(call).get(call.path("id")).id();
    }

    private static Optional<ListedFolder> listed(Call call, Folders.Folder folder) {
        return call.permissions()
                .levelIn(folder.id())
                .map(level -> new ListedFolder(
                        folder.id(), folder.name(), level == Level.EDIT ? folder.connections() : List.of(), level));
    }

    private static ListedFolder save(Call call, String id) {
        FolderRequest request = call.body(FolderRequest.class);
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
