package dev.loadbay.core.option;

import dev.loadbay.core.Question.Answer;
import dev.loadbay.core.option.Option.Group;
import dev.loadbay.core.option.Policies.*;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How one {@link Option} is named, explained and read. */
public abstract sealed class OptionSpec<T> permits Option {
    private final Group group;
    private final String name;
    private final @Nullable String valueLabel;
    private final Function<String, T> parser;
    private final String help;
    boolean repeatable;
    boolean remembered;

    @Nullable
    String defaultText;

    OptionSpec(Group group, String name, @Nullable String valueLabel, Function<String, T> parser, String help) {
        this.group = group;
        this.name = name;
        this.valueLabel = valueLabel;
        this.parser = parser;
        this.help = help;
    }

    public Group group() {
        return group;
    }

    public String name() {
        return name;
    }

    /** The placeholder for the value in help, or null for a flag. */
    public @Nullable String valueLabel() {
        return valueLabel;
    }

    public String help() {
        return defaultText == null ? help : help + " Default: " + defaultText + ".";
    }

    public boolean isRepeatable() {
        return repeatable;
    }

    /** Whether a table's recipe keeps this choice for later files. */
    public boolean isRemembered() {
        return remembered;
    }

    public @Nullable String defaultText() {
        return defaultText;
    }

    T parse(String text) {
        return Parsers.parse(name, text, parser);
    }

    public Answer answer(String value, String meaning) {
        return new Answer(name, value, meaning);
    }

    /** The answer that sets this flag. */
    public Answer answer(String meaning) {
        return new Answer(name, null, meaning);
    }
}
