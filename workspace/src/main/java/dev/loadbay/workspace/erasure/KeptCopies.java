package dev.loadbay.workspace.erasure;

import dev.loadbay.core.Words;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.state.History;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What Loadbay has of a table beside the table itself, and so keeps when that is dropped. */
public record KeptCopies(int imports, int originals, long rejects) {
    public static KeptCopies of(Workspace workspace, String address, TableName table) {
        List<ImportSummary> history = ImportSummary.list(workspace, new History.Filter(address, table));
        Set<String> ids = history.stream()
                .filter(past -> table.toString().equals(past.table()))
                .map(ImportSummary::id)
                .collect(Collectors.toSet());
        return new KeptCopies(
                ids.size(),
                new Originals(workspace, history)
                        .matching(original -> !Collections.disjoint(ids, original.imports()))
                        .size(),
                ids.stream().mapToLong(workspace.rejects()::countStored).sum());
    }

    public String inWords() {
        return "Until they are erased, Loadbay keeps the history of " + Words.count(imports, "import") + ", with "
                + Words.count(originals, "original") + " and " + Words.count(rejects, "reject")
                + ", and the rows' bytes may stay in the database's free space.";
    }
}
