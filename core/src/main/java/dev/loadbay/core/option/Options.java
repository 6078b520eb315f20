package dev.loadbay.core.option;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The choices that a user made, by option name and as typed. What is absent is detected or has its default. */
public record Options(Map<String, List<String>> values) {
    public static final Options NONE = new Options(Map.of());

    public Options {
        values = Collections.unmodifiableMap(new TreeMap<>(values));
    }

    /** Reads choices as a program sends them, where a flag is true or false. Refuses what no option can read. */
    public static Options parse(Map<String, List<String>> given) {
        Map<String, List<String>> values = new HashMap<>();
        given.forEach((name, texts) -> {
            Option<?> option = Option.named(name);
            for (String text : texts) {
                option.parse(text);
                if (option.valueLabel() == null && !text.matches("true|false")) {
                    throw new Refusal(
                            Code.USAGE, "--" + name + " cannot be " + Words.quoted(text) + ": use true or false.");
                }
            }
            if (!texts.isEmpty()
                    && (option.valueLabel() != null || texts.getLast().equals("true"))) {
                values.put(name, option.isRepeatable() ? List.copyOf(texts) : List.of(texts.getLast()));
            }
        });
        return new Options(values);
    }

    /** Sets an option, or adds to a repeatable one. Refuses text that the option cannot read. */
    public Options with(Option<?> option, String text) {
        option.parse(text);
        List<String> texts = new ArrayList<>(option.isRepeatable() ? texts(option) : List.of());
        texts.remove(text);
        texts.add(text);
        Map<String, List<String>> changed = new HashMap<>(values);
        changed.put(option.name(), List.copyOf(texts));
        return new Options(changed);
    }

    public Options with(Option<Boolean> flag) {
        return with(flag, "true");
    }

    public Options with(Question.Answer answer) {
        return with(Option.named(answer.option()), requireNonNullElse(answer.value(), "true"));
    }

    public Options only(Predicate<Option<?>> kept) {
        Map<String, List<String>> changed = new HashMap<>(values);
        changed.keySet().removeIf(name -> !kept.test(Option.named(name)));
        return new Options(changed);
    }

    public Options without(Option<?> removed) {
        return only(option -> !option.equals(removed));
    }

    /** The choices that a recipe holds. Of the modes only upsert is one, because the others leave rows out. */
    public Options remembered() {
        return only(option -> option.isRemembered() || (option.equals(Option.MODE) && mode() == Policies.Mode.UPSERT));
    }

    public Policies.Mode mode() {
        return find(Option.MODE).orElse(Policies.Mode.APPEND);
    }

    /** Whether updates leave a stored value as it is where the file's cell is empty. */
    public boolean keepsOnEmpty() {
        return mode().updates() && find(Option.EMPTY_CELLS).orElse(null) == Policies.EmptyCells.KEEP;
    }

    /** These choices laid over earlier ones: they win, and repeatable options keep both. */
    public Options over(Options earlier) {
        Options merged = earlier;
        for (Map.Entry<String, List<String>> entry : values.entrySet()) {
            for (String text : entry.getValue()) {
                merged = merged.with(Option.named(entry.getKey()), text);
            }
        }
        return merged;
    }

    public boolean has(Option<?> option) {
        return values.containsKey(option.name());
    }

    /** The value that the user chose, if any. */
    public <T> Optional<T> find(Option<T> option) {
        return has(option) ? Optional.of(option.parse(texts(option).getLast())) : Optional.empty();
    }

    /** The value of an option that has a default. */
    public <T> T get(Option<T> option) {
        return find(option).orElseGet(() -> option.parse(requireNonNull(option.defaultText())));
    }

    public <T> List<T> all(Option<T> option) {
        return texts(option).stream().map(option::parse).toList();
    }

    private List<String> texts(Option<?> option) {
        return values.getOrDefault(option.name(), List.of());
    }
}
