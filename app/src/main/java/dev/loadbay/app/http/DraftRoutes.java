package dev.loadbay.app.http;

import static dev.loadbay.app.http.Route.Need.SIGNED_IN;
import static dev.loadbay.app.http.Route.Need.UPLOADER;

import dev.loadbay.workspace.service.Uploads;
import dev.loadbay.workspace.state.Draft;
import java.util.List;
import java.util.UUID;

/** The imports that are being prepared, which the web app shows as tabs. They are kept here so that they outlive the page. */
final class DraftRoutes {
    private static final String ALL = "/api/drafts";
    private static final String ONE = ALL + "/{id}";

    record SavedDraft(String id, Draft draft, Uploads.UploadState upload) {}

    private DraftRoutes() {}

    static List<Route> all() {
        return List.of(
                Route.get(ALL, "The drafts, oldest first.")
                        .needs(SIGNED_IN)
                        .givesPageOf(SavedDraft.class)
                        .by(call -> Page.of(
                                call.workspace().drafts().all().entrySet().stream()
                                        .map(saved -> new SavedDraft(
                                                saved.getKey(),
                                                saved.getValue(),
                                                call.uploads()
                                                        .get(saved.getValue().upload())))
                                        .toList(),
                                call)),
                Route.post(ALL, "Start a draft. Its upload is kept for as long as it is.")
                        .needs(UPLOADER)
                        .takes(Draft.class)
                        .gives(201, SavedDraft.class)
                        .by(call -> add(call, call.body(Draft.class))),
                Route.put(ONE, "Change a draft.")
                        .needs(UPLOADER)
                        .takes(Draft.class)
                        .gives(200, SavedDraft.class)
                        .by(call -> {
                            call.workspace().drafts().get(call.path("id"));
                            return save(call, call.path("id"), call.body(Draft.class));
                        }),
                Route.delete(ONE, "Close a draft. An import that it has started goes on.")
                        .needs(SIGNED_IN)
                        .does(call -> {
                            Draft draft = call.workspace().drafts().get(call.path("id"));
                            call.workspace().drafts().delete(call.path("id"));
                            call.service().release(call.workspace(), draft.upload());
                        }));
    }

    static SavedDraft add(Call call, Draft draft) {
        return save(call, UUID.randomUUID().toString(), draft);
    }

    private static SavedDraft save(Call call, String id, Draft draft) {
        SavedDraft saved = new SavedDraft(id, draft, call.uploads().get(draft.upload()));
        call.workspace().drafts().save(id, draft);
        return saved;
    }
}
