package dev.loadbay.core.plan;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.plan.Mapping.Slot;
import dev.loadbay.core.table.Constraints;
import dev.loadbay.core.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the columns that identify a row: for matching rows, or as a new table's key. */
record KeyChoice(FileColumns file, List<Slot> slots, Target target, Options options, Remarks remarks) {
    /** Empty if the import needs no key. */
    List<String> columns() {
        Table table = target.table();
        Policies.Mode mode = options.mode();
        if (table == null && mode == Policies.Mode.UPDATE) {
            throw new Refusal(
                    Code.NOT_FOUND,
                    "There is no table " + target.name() + " to update. Name one with --table, or use --mode upsert.");
        }
        if (target.isFile() || (table != null && !mode.isKeyed())) {
            return List.of();
        }
        Optional<List<String>> chosen = options.find(Option.KEY).map(this::named);
        if (table == null) {
            return chosen.orElseGet(
                    () -> mode.isKeyed() ? refuse("The new table needs a key to match rows by.") : List.of());
        }
        return chosen.map(key -> checked(key, table)).orElseGet(() -> own(table));
    }

    private List<String> named(String text) {
        Stream<String> references = slotOf(text).isPresent() ? Stream.of(text) : Arrays.stream(text.split(",", -1));
        return references
                .map(reference -> slotOf(reference.strip())
                        .orElseThrow(() -> new Refusal(
                                Code.KEY,
                                "The key names " + Words.quoted(reference.strip())
                                        + ", which the file does not fill. It fills " + Words.quotedList(filled())
                                        + "."))
                        .name())
                .distinct()
                .toList();
    }

    private Optional<Slot> slotOf(String reference) {
        Optional<Slot> exact =
                slots.stream().filter(slot -> slot.name().equals(reference)).findFirst();
        return exact.or(() -> slots.stream()
                        .filter(slot -> slot.index() == file.find(reference)
                                || slot.name().equalsIgnoreCase(reference))
                        .findFirst())
                .filter(slot -> !reference.contains(",")
                        || file.header(slot.index()).contains(",")
                        || slot.name().contains(","));
    }

    private List<String> filled() {
        return slots.stream().map(Slot::name).toList();
    }

    /** A table that Loadbay created may be matched on any of its columns, since it was not asked for a key then. */
    private List<String> checked(List<String> key, Table table) {
        if (key.stream().anyMatch(name -> table.column(name).isEmpty())) {
            return refuse("The table " + table.name() + " lacks a column of the key " + spelled(key) + ".");
        }
        if (!table.isUnique(key)
                && !table.memory().created()
                && target.storage().enforcesKeys()) {
            return refuse("The table " + table.name() + " does not keep " + spelled(key) + " unique. " + keysOf(table));
        }
        return key;
    }

    private List<String> own(Table table) {
        List<Constraints.Key> usable = table.constraints().keys().stream()
                .filter(key -> filled().containsAll(key.columns()))
                .toList();
        if (usable.isEmpty()) {
            return refuse("The file fills no key of " + table.name() + " to match rows by. " + keysOf(table));
        }
        if (usable.size() > 1 && !usable.getFirst().primary()) {
            remarks.ask(
                    Code.KEY,
                    "The file fills several keys of " + table.name() + ".",
                    usable.stream()
                            .map(key -> Option.KEY.answer(
                                    String.join(",", key.columns()), "match rows by " + spelled(key.columns())))
                            .toArray(Question.Answer[]::new));
        }
        return usable.getFirst().columns();
    }

    private static String keysOf(Table table) {
        List<Constraints.Key> keys = table.constraints().keys();
        return keys.isEmpty()
                ? "It has no primary or unique key."
                : keys.stream().map(key -> spelled(key.columns())).collect(joining(", ", "Its keys are ", "."));
    }

    private static String spelled(List<String> key) {
        return "(" + String.join(", ", key) + ")";
    }

    private static List<String> refuse(String fault) {
        throw new Refusal(Code.KEY, fault + " Name the columns that identify a row with --key.");
    }
}
