package dev.loadbay.core.pipeline;

import dev.loadbay.core.Refusal;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.read.Layout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run of the pipeline found and did.
 *
 * @param plan null if the run was refused before it had one
 * @param tally null if the run was refused before it had counted the rows
 * @param notes the plan's notes, and those on the end of the file
 * @param sample the first rows after conversion
 * @param refusal null if the load was committed
 */
public record Outcome(
        Layout layout,
        @Nullable ImportPlan plan,
        @Nullable Tally tally,
        List<String> notes,
        Sample sample,
        @Nullable Refusal refusal) {}
