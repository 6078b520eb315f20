package dev.loadbay.workspace.state;

import dev.loadbay.workspace.Report;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An import that is being prepared in the web app, where it is a tab. Its JSON form is stored, so components are added
 * but never renamed or removed.
 *
 * @param entry the file's path, if the upload is an archive
 * @param step the screen that it is at
 * @param answers the questions that were met, whose answers are among the options
 * @param job the import, once that has been started
 */
public record Draft(
        String upload,
        @Nullable String entry,
        String connection,
        Map<String, List<String>> options,
        String title,
        String step,
        List<Answered> answers,
        @Nullable String job) {

    /** {@code chosen} is a place among the question's answers. It was only preselected until it is {@code seen}. */
    public record Answered(Report.Asked question, int chosen, boolean seen) {}
}
