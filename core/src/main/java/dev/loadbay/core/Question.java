package dev.loadbay.core;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that only the user can decide. The likeliest answer comes first. */
public record Question(Code code, String text, List<Answer> answers) {
    /** Setting {@code option} to {@code value} answers the question. A flag has no value. */
    public record Answer(String option, @Nullable String value, String meaning) {
        /** The answer as it is typed in a shell. */
        public String asArgument() {
            if (value == null) {
                return "--" + option;
            }
            boolean plain = value.matches("[\\w.,=/%+-]+");
            return "--" + option + " " + (plain ? value : "'" + value.replace("'", "'\\''") + "'");
        }
    }

    public Question(Code code, String text, Answer... answers) {
        this(code, text, List.of(answers));
    }

    public Refusal refusal() {
        return new Refusal(List.of(this));
    }

    public String withAnswers() {
        return answers.stream()
                .map(answer -> answer.asArgument() + " (" + answer.meaning() + ")")
                .collect(joining(" or ", text + " Answer with ", "."));
    }
}
