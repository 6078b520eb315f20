package dev.loadbay.app.http;

import static dev.loadbay.app.http.Route.Need.SIGNED_IN;
import static dev.loadbay.app.http.Route.Need.UPLOADER;

import dev.loadbay.workspace.service.Uploads;
import dev.loadbay.workspace.state.Draft;
import dev.loadbay.workspace.state.Version;
import java.util.List;
import java.util.UUID;

/** The imports that are being prepared, which the web app shows as tabs. They are kept here so that they outlive the page. */
final class DraftRoutes {
    private static final String ALL = "/api/drafts";
    private static final String ONE = ALL + "/{id}";

    record SavedDraft(String id, Draft draft, Uploads.UploadState upload, String version) {
        SavedDraft(String id, Draft draft, Uploads.UploadState upload) {
            this(id, draft, upload, Version.of(draft));
        }
    }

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
                        .with(Call.VERSION)
                        .takes(Draft.class)
                        .gives(200, SavedDraft.class)
                        .by(call -> {
                            stored(call);
                            SavedDraft saved = described(call, call.path("id"), call.body(Draft.class));
                            return call.change("This draft", () -> Version.of(stored(call)), () -> save(call, saved));
                        }),
                Route.delete(ONE, "Close a draft. An import that it has started goes on.")
                        .needs(SIGNED_IN)
                        .with(Call.VERSION)
                        .does(call -> {
                            Draft draft = stored(call);
                            call.apply(
                                    "This draft",
                                    () -> Version.of(stored(call)),
                                    () -> call.workspace().drafts().delete(call.path("id")));
                            call.service().release(call.workspace(), draft.upload());
                        }));
    }

    static SavedDraft add(Call call, Draft draft) {
        return save(call, described(call, UUID.randomUUID().toString(), draft));
    }

    private static Draft stored(Call call) {
        return call.workspace().drafts().get(call.path("id"));
    }

    private static SavedDraft described(Call call, String id, Draft draft) {
        return new SavedDraft(id, draft, call.uploads().get(draft.upload()));
    }

    private static SavedDraft save(Call call, SavedDraft saved) {
        call.workspace().drafts().save(saved.id(), saved.draft());
        return saved;
    }
}
